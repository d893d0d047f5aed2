@import "slices.alg"
hook = R U R' U'
