// The moves of each built-in notation, shuffled so that none cancel.

@notation wca
@puzzle 3x3
@notation wca
Dw' r2 F2 Uw2' R f' L F' E2 Rw Fw b' z' b2' u Lw Rw' Bw2' B z2' b R' Lw' M2 d B2' b2 y2' S' d2 E u' d' Fw2' l2 L2' x d2' Lw2 z B' R2' Uw2 M' F2' R2 l' Fw2 x' Bw L2 M2' x2' S l2' E2' B2 D2 f2' r2' y y2
Lw2' r Bw2 Rw2 u2' x2 U' Bw' z2 U2 S2 l D' r' f2 y' U E' Rw2' Uw' U2' Dw2 D u2 Uw S2' Dw Fw' Dw2' D2' f F M L'
@notation snyder
Uo+o Ro2o L' R+++ L2 U+++ R++o Fo'o F''o R' L++o L Uo2o D U2 F''' Uo'o L22o R''o D++o U22o R''' B2 U Ro'o L''o D' B22o B R2 B''o U''o F2 U' Fo2o D''o U''' R222 B' U++o Fo+o Ro+o R22o F222 D22o F+++
F++o F22o F U222 R F' B++o D2
@notation fridrich
B2 U2 S'f Su r B'a f2 F S2r d2 B2a Sf Us La S'd D'a R S2d r2 B's S2u S'u S'r S'l F2a S2f L'a L's l2 F2 u2 b D2 D's Fa f Sr Bs R's Sb S2l L U's Rs D2s S2b Ds F's d L2 Ra l S'b u B2s Fs Ba L2a U2s Da b2
Sd Ua R2a F2s Ls D F'a D2a L2s R2s U'a R'a U2a R2 Sl U B
@notation touchard
A~ A2a Ã2s G~2s Hs D B̃s H~ P~2s Ga G2 D~2s B2a D̃2s G̃s B2 H2 H~2 P2s P2 B̃ Ã2 G2s D~2 B~2s A~s A~2s Aa A2 B~2 P̃ H Ã H2s P~s B~ Pa Ps P2a P~2 H̃s A2s D2s H̃ P̃2s B D~s G~ Ã2s P H̃2 D̃ G̃2s P̃2
B̃2 Ã2 G2a G̃ Gs Ãs G~s D̃s G H̃2s Da G~2 Ha Ds B~s D2a D~ Ã Ãs B2s P~ G̃2 H2a D̃2 A B̃2s D2 As Ba P̃s A~2 Bs H~s H~2s
@notation fmc
y Fw l2 d r' Uw2 D f Dw2 B2 R d2 B' u2 r2' y' B2' Lw2' Bw' x2' E' L' Lw Fw2' F U2' E2' L2' Fw' S2 d2' f' y2 u' Dw' l Uw' U Bw2' U2 b l' y2' Rw2' Dw2' Lw' b' z2' E L2 S2' Uw2' Lw2 u2' R2 Rw2 b2' Dw D2'
z2 x x2 R2' B Rw' r2 u M2 z Rw F2' S U' S' R' D' f2' Fw2 z' Bw x' d' b2 f2 F2 M r Bw2 M' F' Uw M2' E2 D2 l2' L
@notation bandelow-eng
CF L D2 CU2 CU CR2 MF MR F2 F MR2 MF2 MD R2 MD2 MU2 D CB2 CR CD2 R CB ML MB2 MU CL ML2 CF2 U2 B L2 CL2 MB B2 CD U
@notation bandelow-ger
BH2 L2 MR2 MR MO MO2 BV BU BV2 BL BO2 R O U ML BR2 V2 MH2 MU2 H R2 MV2 BR L V BU2 BL2 BO MV MH O2 ML2 MU BH U2 H2
@notation bandelow-phonetic
SE HIB LIM SI LIB VUB LE NI HUM VEM VE LU NIB HEM SIB VIB NEB REM LEM SU RUM NUM SEB HUB SEM HEB HE VI RU RIM NU SUM SUB HU LUB VEB RUB VU RIB NIM NE LEB REB VUM NUB RI SIM HI LI NEM VIM RE LUM HIM
@notation fridrich-alphabetical
S'a Fs S'b B2 E2s C2a c2 D2 Ba S2a B Sd E2 D2s e2 S'd S2c S2f a2 d Sa a Sf c Ca F's F B2s S'f A2a Bs Sc f2 b E's F'a C D2a A2s D S'c F2 Aa A A'a b2 B2a Cs Se D'a Ea C's C'a B'a A2 S2b S'e E'a Fa B's
Es A's C2 D's Sb e As E S2d Ds E2a f d2 F2a Da C2s S2e F2s
@notation harris
L2 u M x U m z2 b2 E2 s2 s y F2 D R2 F d2 e2 d R m2 y2 S2 x2 z L S U2 M2 r2 u2 b B E f l2 f2 r e D2 l B2
@notation minimal
U' R R2 B2 D' U D R' F' B L' B' U2 F F2 L L2 D2
@notation randelshofer-eng
MR ML U B D MB2 CU2 F U2 L2 R2 CL MU2 MR2 CD CR2 MD2 R ML2 B2 L CF CD2 CL2 CU F2 MF D2 CB CB2 MB MU MF2 CR MD CF2
@notation randelshofer-ger
BO O BR H O2 L2 BU ML MR L MH2 BH ML2 MU BO2 R2 MV BV V2 MO2 BL MO BU2 U2 BH2 MU2 MR2 BL2 BR2 U BV2 MH R V H2 MV2
@notation script-fra
Dh MM Cd Mh CRd Gh Cg Gb GG CRg MFF DD MFg Ch Bd CRR Hg CC MFd FF A Mb Cb MCd CGG Fm F Bg Hd Db BB HH MCg AA MCC Am
@notation singmaster
B U' D' B' R2 R' D U2 F D2 R B2 U L2 L F2 F' L'
@notation singmaster-spa
I B' I' D D' A F T' A2 T2 I2 B D2 T F' F2 A' B2
@notation superset
WU M1L NL2 F N1F T3U CL R M1B N1D2 T1R WF2 S2-2L2 N1R S2-2B2 T1B VF B SF2 VB M1B2 N2U2 CR2 N2F V2R CD2 T3R2 TF2 WR2 S2-2R2 WB T2R T1U2 VD2 S1R2 ND2 T2U2 T3D2 T1F2 N1D N1U VR2 S2-2D V2R2 M1F2 VB2 VU
S2-2D2 T2F2 S2-2F2 V2D2 NB MU WL2 U N2B2 T3F CB2 M1D2 SD2 M1D NF S2-2L M1U L N2R2 MF TU MB2 CL2 CR WL TD V2B2 N2B S1L WF ML2 S2-2U SU T2F SB T1D2 WD2 M1R2 SR T3B2 N2D2 S1B SL2 CB WD MU2 N2F2 N1R2 TL2
N1U2 S2-2F VR TB MD T1L T2R2 T2D2 SD N1L ND S1F N2R WB2 V2U2 V2U T3U2 N2D S1L2 V2L S1D CU2 VF2 TB2 N1B2 S1D2 CF NB2 T3L2 VL2 T3D D2 VL MF2 M1L2 V2B TD2 T3F2 NR2 S1B2 T1R2 M1F V2F2 L2 T1U T1F SF T2U
MR2 NU MD2 N2U R2 U2
@notation wca-2008
[b] [l] d2' y2 Uu2' Rr2 R2' Dw' L y'2 Bb u' d2 Ff2 Ff'2 [d'] [f2'] Bw d' E2' Dw D' l'2 [u2'] Bb' u r2 Rw2 Ll' R'2 u'2 z2' [r'2] Uu2 S'2 S [u] z [r] Uu'2 Rr b' Dd' y Rr'2 Uw'2 Bw' M2' Fw'2 [b'2] Bw2
Dd2 Rr2' [f'2] z' [f'] z'2 L'2 Uu' R B'2 S2 f U r'2 [u'] f2' b E'2 [r2'] [d2'] R' Fw Ll S2' M'2 [l'] b2 Uu [r'] [f2] [u'2] x [l2'] l B Ll2' y' l2' [r2] Rw u2' [f] [d] D2 Dw'2 B2 U'2 F Uw2 [d2] [b2']
l2 U2' x2' B' F2' Lw' M' Ll'2 f2 M Bb2 U' Rw'2 E [u2] Dw2' D2' M2 r' r [b2] B2' Dd'2 d'2 L2' U2 z2 Fw2 Ff2' Rw2' Bw2' Lw'2 Lw2 Fw' [l2] [l'2] Dd u2 F2 x'2 F'2 D Dw2 Lw2' Ff' Ll2 [b'] Ff

@notation wca
@puzzle 4x4
@notation snyder
U''oo D'''o U2 B22oo B''oo D2 Lo2oo Lo+oo U+++o D++oo L222o F222o U2222 F'''' F B D22oo R++++ Do2oo R+++o B+++o L++oo U222o D''oo L+++o Uo+oo F+++o Fo'oo Ro'oo Ro2oo L''oo L R''oo Fo+oo R D' Bo+oo
Lo'oo B'''o U++oo F22oo U R2 U'''' D R++oo U' L2 L' F++++ R2222 D222o R22oo U++++ F2 B222o F2222 R'''o U'''o B' Uo'oo D+++o F''oo F++oo B++oo Bo2oo Ro+oo B2 Do'oo F'''o R222o R' R'''' Bo'oo L'''o
Do+oo U22oo F' L22oo Fo2oo Uo2oo
@notation minimal
TL2 TL D2 TU' R' TD2 R2 F' TL' TU U' TB2 TR L2 TD' R U TF2 L' TR' TB' TF' TR2 B TB B2 TU2 D' F2 B' U2 D TF L F TD
@notation randelshofer-eng
TD2 MB2 WD2 MU TB SF2 CR CU R SB SU MU2 B TF2 MR2 L WL2 TU2 F2 WB R2 SD2 TL U WF2 TR CB MF2 TL2 F TF SR2 SU2 SL TB2 SL2 D MD2 CD WD U2 D2 MB MF SB2 TR2 SR WU2 B2 CD2 CU2 WR TU CB2 SD CR2 ML2 WR2 WF TD
ML WU CF2 WL CL2 L2 WB2 MR MD CF CL SF
@notation superset
V3D2 D T3D N2-3F2 S2-2U2 M1U2 V3U SR N3L2 N2-2U2 S3-3R2 N2-3R VF CD S1F2 NB2 T4B2 WU2 N2-2F VD2 N2-2D M1L2 T1U WU M2U ND S1B S3-3L2 T1F2 T4L2 V2F M1D N1L S3-3D V3B2 S2-3B S3-3L N2F SL V3U2 N1F SD WB2
T4R N3F2 T1D2 S1L2 M2F S1R T4F S2-2D L S1U2 T2L N2R NL2 S2-3L SL2 N2-2B MU2 N2-2F2 S2-3F N2-2R2 CB2 VR U2 VU2 T2F2 S2-2F R2 M1B CF SF2 WD2 S2-3B2 WF2 N2U T2U2 N1U M1L TR T3U2 S2-3L2 T3R T2B2 VR2 MR
N2R2 T1L TL2 CR S2-3D2 S2-3U2 T2U NR2 M2D T2R2 N2-2L2 N3U2 V2D M1R2 S2-2B ML N1F2 NF2 M2B2 N3D T4B N3U CB T3F2 N1B2 MU M1F2 V2R2 CL T3L S1L T4D2 V3L2 MF2 WL SD2 T1L2 S1D2 S3-3R M2D2 N2-2R WR WB N2-3D
CU N2-3F MF VB T4D V2B2 TF2 M1R N3R TU2 S1R2 S3-3F2 N2-2B2 M1D2 N3R2 V3F N2D2 ML2 SU
@notation wca-2008
[u'2] Lw2' Fw2' Bw2' Ll d Dd'2 B2 Bw'2 [b] D2' y'2 Dw2 Dw' Rw2 f2' [l] R' l' [r'2] l2' b2' R'2 B'2 Ff' L Ff z2' Uw2' r z' f' [l2'] Uw2 Bb Ll'2 b2 Ll2 E' d' Bw2 Uu2 f F2 Ll2' R [r'] f'2 Rw2' [b'2] U2'
S2 l2 D'2 [u2] [d2] Lw'2 S [f2'] [b2] M2 Uu' [b2'] l'2 x' [f] F'2 Rr2' Rr2 D z U' l x2 [f'] [r2] F2' Bb' Ff2' R2 [f'2] B' u2' r2' F' y2 Rr [l2] r' Bb2' Lw S2' B2' D2 [r] Bb2 E'2 Uw'2 Dd E2 Uu Uu2' x
Ll' [d'2] [d2'] E2' L' Rw' Rw L2 Fw2 [u2'] [r2'] u'2 Dw S'2 U2 Fw Dd2 L'2 U'2 M Uw F B Lw' Bw Ff2 y [l'] Rr'2 Bb'2 L2' [u] [f2] M'2 x2' u b'2 b' d2 Dw2' Fw'2 [l'2] [d] r'2 y' Fw' u'

@notation wca
@puzzle 5x5
@notation snyder
F2 L B''ooo Uo'ooo B B''''o Bo2ooo D++ooo U+++oo F R+++oo B'''oo U222oo Do'ooo D Lo'ooo B++++o Lo+ooo U'''oo U''''' B+++oo R222oo Bo'ooo B2 D2 F' D222oo U''''o Foo'oo L++++o U2222o B2222o L++ooo
Uo+ooo F+++oo B22ooo Uoo'oo R''ooo R''''o B++ooo R Fo+ooo B222oo F22ooo U2 F''ooo L'''oo R2 F''''o R+++++ D++++o R++++o U+++++ L''ooo F'''oo U''ooo R22ooo L2 B' R''''' F++++o Ro2ooo F22222 L2222o
Lo2ooo R'''oo R++ooo R' U22ooo D'''oo L222oo Do+ooo F2222o Foo2oo Ro'ooo Roo2oo U22222 Bo+ooo D' Fo'ooo Roo+oo F222oo F+++++ Roo'oo D+++oo U++ooo Ro+ooo L''''o F''''' Foo+oo L' L22ooo U Uo2ooo U'
Uoo+oo L+++oo R22222 U++++o D2222o Do2ooo F++ooo Fo2ooo D''ooo D''''o D22ooo Uoo2oo R2222o
@notation minimal
TR' L' D2 TU2 TF2 TD2 TB TL' R' D TL2 TF TB' L2 R TB2 TU U F F' TL TR2 B2 L U' TD D' F2 TD' TU' R2 U2 TR TF' B' B
@notation randelshofer-eng
TD2 MF MU2 MD2 CL2 CL ND MR M1B CR2 NU2 TB2 M1L TL2 NR MB NR2 TR B2 NF CU2 M1L2 D2 M1F MR2 L ML R2 TU MU MB2 M1F2 TL TD NL2 CF B U ML2 TF2 R M1D NB2 CB TU2 CD2 NU M1U2 M1D2 M1R MF2 CF2 M1B2 NB MD M1R2
D TR2 L2 CU CR ND2 M1U CB2 NL F2 CD NF2 TF U2 F TB
@notation superset
S3-3R VR2 N4B S2-2R N2-4F S2-4U2 T4L2 S3-3U NL S2-4D N4D V2L ML V3L2 U2 T3B2 N2-2D N2-2B2 MR NR2 N3-4U N3-3U2 N2-3B2 N3-4L2 T4B N3-4B U N2-3B S3-4R2 S2-3R2 S2-4F2 V3R T4F N3B2 N2-2U2 S4-4L WU NU N3-4R
SR2 S2U N3-4U2 M2D2 T3D2 N4R2 S2L2 V3U2 V2U2 S3-4B S2-3D T3L2 N2-3U T2U V4L S3-4D S1B N2D N1L2 T1R N4F T5U V4D N2-2R N3F N2L2 T5B2 ML2 N2-4D2 S2-3F2 CR V4R2 N3-3D V3D S4-4D L V2F2 T4D2 SD T4R M2D
N2-3L N2-2U S2-2B2 TU T4L VU2 MD2 T2R N3-4L N2-2R2 N2-4D NL2 S2-2D N2B2 ND S2-3R M2U NB2 S3-3B M1R2 N2-3U2 N4D2 N2-2L T5D N2-4R2 N2R2 M3R N3F2 V4D2 N2-4B2 VR T1F N3D2 N2U2 V3D2 V2R S4-4F2 V2D N3D S2F2
CL2 T2L M1L2 T1U2 N2U M3L2 TB2 N2-4U2 N2-2L2 S4-4U T3R M1D2 CD S2R2 SU N1L WD2 T1L S1F2 N1B2 M1B T1L2 S2-3U TD V4B S3-3F S2-2R2 N3-3F2 N3-4B2 V3B
@notation wca-2008
u'2 y2 [u2'] Ff'2 b'2 [b2'] Fw2' Bw2 R2 B b2' B2' x'2 Dw L Fw Dd [u'2] Ff2 u' Dd2' [r2'] S2 Rw' D2' [f'2] Ff' r E'2 Uu2 r2' Uu' R Ll l2' F2' z z2 Rr Dw2' Bw2' [u2] x2 S'2 Bw B2 u y F'2 L'2 x2' y'2
Bb2' b f' [f2'] Dw2 Ll2 U2' l' M u2' [d2'] [u'] B' b' Rw2 U2 E2' Bw'2 Uu'2 Dd2 d2 z2' Rr2' f2 U Fw2 L2 D S Rr2 Uu2' F' Dd'2 [d'2] Uw'2 S2' x [f'] [r] Dw'2 d2' U' [r2] Dw' r2 Rr'2 f Ll' M'2 Lw2 [b] Bb2
R' [u] [l2'] S' Bb D' Bb' Ff2' r' Fw'2 [l'] M' [l] u2 [d'] M2 U'2 Lw'2 F x' d'2 Lw2' f2' [l2] b2 y2' Ff Bb'2 [r'2] M2' Bw' D'2 Lw y' f'2 z'2 [d] [b2] Dd' Lw' [b'] [f] E2 Uu B'2 F2
