@notation "tables/boat.toml"
S M2 P! K- A V Roll É
S2w w2M2 Vo Kq Am Pe (8)
Tack JS Gybe [a comment] . (S M)*3
(S M)^ (V K)% <V>Tack <K>!S +(MS,MV)
@puzzle 4x4
S3w M2t3 Ve Tack
@puzzle 3x3
@notation "tables/wca-plus.toml"
Rs U Fs2 rk [R, U]
@notation "tables/layers.toml"
R+o' [RU]
@notation wca
@puzzle 2x2
@notation "tables/ruled.toml"
RUF' [R, U]2 R/U (F)
@puzzle megaminx
R++ BL2
