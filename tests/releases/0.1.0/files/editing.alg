hook = R U R' U'
Edit me: y R U U [F, D] hook // note
R2 D R' U R D' R' U' R'
@puzzle clock
y2 U1+
