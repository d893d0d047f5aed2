R U
