@import "triggers.alg"
@notation snyder
slice = Ro2o
