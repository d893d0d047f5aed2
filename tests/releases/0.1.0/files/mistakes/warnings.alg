R U = U R
OLL 26: R U R' U R U2 R'
T perm: R U R' U' R' F R2 U' R' U' R U R' F
R U R' U' (5)
(R U)x2
@stage oll
R U R' U' R U2 R'
@stage none
@scramble R U
Solution: R' U'
