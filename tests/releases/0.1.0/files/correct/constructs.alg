// What notations have besides their moves.
@notation fmc
F (R U') B
R U NISS F D
@notation snyder
R+o' U2 Lo'o F+++ [R, U] [F: D] (R U)2 .
@notation fridrich
R'D R2B Rs'U [F*[R;U]] (R U)3
R +(FD,RF) +(+UR,LF) +(+FLU) +(-BDR)
U + (UR,LF+) + FLU+ + BDR-
@notation touchard
(D H A)-3 D H/A B D/A/H [A,DG] [AD] . D̃s Ãs H~
@notation superset
R- U3 (R U)* [R,U] <R>U <F>'(D L) · B . (ur,uf) (+urf)
@notation harris
(R U)*3 [a comment] m . e
@notation bandelow-eng
(R MU)2 CFU R CURF (ur,uf)
@notation randelshofer-ger
(R O-)2 (or,ov)
@notation wca-2008
(R U)2 [r] F
@puzzle 2x2
@notation snyder
R2' U+o
@puzzle 4x4
F''o+ R
@notation wca-2008
Rr' U r2 (Uu)2
@notation superset
R (ur1,uf2)
@notation snyder
@puzzle megaminx
F f R r L l B b U u D d r22o D33o f3
@puzzle pyraminx
Do'' Loo+ F R'
