// The tokens of dice and arithmetic.
//
// The lexer never sees the author's bytes, but a folded copy of the same length: letters are in
// lower case, a line break is '\n', any other space is ' ', and each byte of any other character
// outside ASCII is \u0001 if it can be part of a name and \u0002 if not. ANTLR caches its decisions
// only for ASCII.
lexer grammar DiceLexer;

NUMBER        : [0-9]+;

// A word such as `d20` or `d6h1d8`, which would otherwise be a name. It is lexed again in parts.
DICE_WORD     : 'd' [0-9]+ (DiceLetters+ [0-9]+)* DiceLetters*;

PLUS          : '+';
MINUS         : '-';
STAR          : '*';
SLASH         : '/';
PERCENT       : '%';
OPEN_PAREN    : '(';
CLOSE_PAREN   : ')';

fragment DiceLetters : [dxpqhl] | 'kh' | 'kl';

// These letters are ordinary names, except directly after a number or a closing bracket. There,
// the lexer is put in this mode for one token.
mode DICE_LETTER;

DIE           : 'd'  -> popMode;
EXPLODING_DIE : 'x'  -> popMode;
AT_LEAST      : 'p'  -> popMode;
AT_MOST       : 'q'  -> popMode;
KEEP_HIGHEST  : 'kh' -> popMode;
KEEP_LOWEST   : 'kl' -> popMode;
HIGHER        : 'h'  -> popMode;
LOWER         : 'l'  -> popMode;

// Outside a book, a square bracket starts a name such as `[Weapon Power]`, and the lexer is put in
// this mode for one token.
mode SQUARE_NAME;

KEYWORD       : '[' ~[[\]]* ']' -> popMode;
OPEN_KEYWORD  : '[' -> popMode;
