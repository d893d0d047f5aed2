hook = R U R' U'
[R U' F]
(R U F
[R, U)
R U) F
R U 4Rw
F hoek F'
loop = R loop
hook = U R
later =
@metric ftw
@import "absent.alg"
(R U)9999999999
loop hook
R /* never closed
F U
@puzzle square1
@scramble (-1, 0) /
