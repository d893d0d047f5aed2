R U M
# PLL
M2 U M2 U2 M2 U M2
# A solve
@scramble R U
U' R'
