// Dice terms. A grammar that imports this one replaces `expression` with its own, richer one.
parser grammar DiceParser;

expression
  : dice
  | MINUS expression
  | expression (STAR | SLASH | PERCENT) expression
  | expression (PLUS | MINUS) expression
  ;

// 1d20h1d20l1d12, from left to right.
dice
  : diceTerm (picks += (HIGHER | LOWER) diceTerm)*
  ;

// 7, (a + b), 3d6, d20, (SKILL)d4, 2x6, 5d6p4, 4d6kh3
diceTerm
  : count = quantity roll?
  | roll
  ;

roll
  : DIE sides = quantity (rule_ = (AT_LEAST | AT_MOST | KEEP_HIGHEST | KEEP_LOWEST) threshold = quantity)?
  | rule_ = EXPLODING_DIE sides = quantity
  ;

quantity
  : NUMBER
  | KEYWORD
  | OPEN_PAREN expression CLOSE_PAREN
  ;
