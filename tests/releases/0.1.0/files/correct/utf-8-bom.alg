Marked: R U
F DL B
