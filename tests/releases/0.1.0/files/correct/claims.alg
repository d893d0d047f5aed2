# Names
OLL 27: R U R' U R U2 R'
OLL #45: F R U R' U' F'
T-Perm (fast): R U R' U' R' F R2 U' R' U' R U R' F'
U perm: M2 U M U2 M' U M2
Antisune: R U2 R' U' R U' R'
Y perm conjugate: R U
# H perm
M2 U M2 U2 M2 U M2
| M2 U' M2 U2 M2 U' M2
# Stages
@stage f2l
R U R'
@stage oll
26: R U2 R' U' R U' R'
@stage oll setups
27: R U2 R' U' R U' R'
@stage pll
Ua: M2 U M U2 M' U M2
@stage ll
F R U R' U' F'
@stage zbll
R U R' U R U2 R'
@stage coll
H: R U R' U R U' R' U R U2 R'
@stage cll
F R U R' U' F'
@stage cmll
r U R' U R U2 r' M
@stage 3style
UFR-UBR-RDF: [R' D' R, U]
@buffer UFR
PB: [U, R' D' R]
@stage none
# Solves
@scramble F' R2 U'
U R (2/2)
R D (2-1/3)
Last step: D' F
Solution: U R2 F (3)
Scramble 2: R U F
@notation fmc
(R)
F' U'
Final solution: F' U' R'
