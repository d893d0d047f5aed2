@import "parts/triggers.alg"
F hook F' slice
@puzzle 4x4
hook2
