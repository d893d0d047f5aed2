# OLL
sexy = R U R' U'
Sune: R U R' U R U2 R'
OLL 45: F sexi F'

# PLL
H perm: M2 U M2 U2 M2 U M2
      | snyder{Ro2o U Ro2o U2 Ro2o U Ro2o}
Jb perm: R U R' F' sexy R' F R2 U R' U'
T perm: sexy R' F R2 U' R' U' R U R' F'
