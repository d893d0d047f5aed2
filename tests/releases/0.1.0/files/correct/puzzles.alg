@puzzle 2x2
R U' F2 Lw D x
@puzzle 333
U R2 F' D3 L2' B r u' f2 Lw Dw' Bw2 M E' S2 x y' z2 Rv 2R 2-3u
@puzzle 4x4x4
Rw U2 2R' 3Fw M e s' 2-3Lw y
@puzzle 5x5
3Rw U 3r' 2-3F 2-4u2 m E S'
@puzzle 6x6
3Rw U 4F'
@puzzle 7x7
3Rw U 4F' 2-6d
@puzzle 21x21
10Rw 11U 5-17f'
@puzzle megaminx
U F2 R' BR2' BL L FR DR B DL FL D
R++ D-- R-- D++ U' Rv y
[R, U]2 [F: BL]
@puzzle pyraminx
U L' R B u l' r b Rv y
[R, U]2 [B: L]
@puzzle skewb
R U' L B F D' UL UR x y' z2 Rv
[R, U]2 [B: L]
@puzzle clock
UR1+ DR2- DL3+ UL4- U5+ R6+ D1- L2+ ALL3- y2 U4+ R0+
ur1+ dr2+ x2 dl3+ z ul4+ /5+ z' \1- z2 B2+ UR7+
U2+ y2 R1- UR DL
@metric etm
(UR1+ y2)3 [U1+, z] (10)
@puzzle square1
(1, 0) / (3, -3) / (-1, -1) /
1,0/3,3/
/ (-3, 0) / (0, 1)
@metric wca
(/ (3, 0))2 (4)
@metric slices
[(1, 0): /] (1)
