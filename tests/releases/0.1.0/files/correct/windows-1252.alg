Été:  R’ U
