# Lines and comments
R U F
Named: R U2 F'   // a comment
Label on its own line:
R D B            # another comment
Case #7: R /* inside */ U
R /* over
two lines */ D
Long: (
    R U   // first

    F D
)
Counted: R U2 M (4)
R U2 F (3f*)
R U2 F (3 htm, 4q)
R U = U R   // algls: allow unequal

## Macros
early later'
early = R U R'
later = [early, D]
pair_2 = F early2 (later)3
early3 = B
early3 early4
nothing = ()
F nothing snyder{early Ro2o}' touchard{D/A}2
[R, U] = R U R' U' = (U R U' R')'
r = L

## Labels and setups
"R U": F D
UF-UR-FD x: R
R' D: U, R D R'
F: [R, U]
Rb: R U
early: [D, F]
7. R U F
8) (9.41) R U D
Dashed name - R U B
Tabbed	R U L

## Brackets
(R U)3 (F D)' (L B)2' (R)0
[R U, D]2 [F: R U]' [B; L] [D/R U R']
[F: [R, [U: D2]]] . R
(R U)2147483647

## Habits
RUR'U'R2D
R’ U′ Fi U'2 X2
[r] [f'] [U'] (D')
(R U)*3 (F D)x3 (L B)³
(R U) x2
F: R U R', D

## Directives
@METRIC STM
M2 U (2)
@metric qtm
M2 U (5)
@metric etm
x R (2)
@metric snyder
R L x (2)
@metric atm
R L x (1)
@metric htm
@notation fridrich
(R U F)^
@mirror fb
(R U F)^
@mirror ud
(R U F)^
@mirror lr
(R U F)^
@notation SiGN
r U
