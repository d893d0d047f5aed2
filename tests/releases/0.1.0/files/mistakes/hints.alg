R U U' F
R’ U Ri
r = L
@stage oll
R U R' U R U2 R'
U R U R' U R U2 R'
@stage none
@puzzle clock
@scramble R1+ U2+ y2
