" Highlights what is the same in every notation. The server's semantic tokens colour the moves.
if exists('b:current_syntax')
  finish
endif

syntax match algComment '//.*' contains=@Spell
syntax match algComment '#\d\@!.*' contains=@Spell
" An unclosed /* comments out only the rest of its line.
syntax match algComment '/\*.*'
syntax region algComment start='/\*\ze\_.\{-}\*/' end='\*/' contains=@Spell
syntax match algHeading '^\s*#\d\@!.*' contains=@Spell
syntax match algDirective '^\s*\zs@\a\+'
syntax match algString '"[^"]*"'

highlight default link algComment Comment
highlight default link algHeading Title
highlight default link algDirective PreProc
highlight default link algString String

let b:current_syntax = 'alg'
