// The words of FightScript. The lexer is shown ASCII in capitals, with a byte for each of the
// source's: `?` stands for part of any other character, and U+0001 for a blank that takes no room.
lexer grammar FightScriptLexer;

// compiler/frontend/fightscript/antlr/Tokens.cpp adds these where a line's level changes.
tokens { INDENT, DEDENT }

NEWLINE : '\r\n' | [\r\n];
COMMENT : ('--' | '#') ~[\r\n]* -> channel(HIDDEN);
BLANKS  : [ \t\u0001]+ -> skip;

OR  : '|';
AND : '&' | 'AND';
IS  : 'IS' | 'OF';

DEFAULT : 'DEFAULT';
ANY     : 'ANY';

// Each of these groups is in the order of the enum that it is read into.
MENU  : 'MENU';
SIGHT : 'SIGHT';

CHARACTER  : 'CHARACTER';
ARENA      : 'ARENA';
FIGHTER    : 'FIGHTER';
OBJECT     : 'OBJECT';
PROJECTILE : 'PROJECTILE';

NAME      : 'NAME';
DISTANCE  : 'DISTANCE';
DIRECTION : 'DIRECTION';

SELECT : 'SELECT';
WAIT   : 'WAIT';
MOVE   : 'MOVE';
STEP   : 'STEP';
DASH   : 'DASH';
PUSH   : 'PUSH';
ATTACK : 'ATTACK';
CAST   : 'CAST' | 'FIRE';

UP     : 'UP';
RIGHT  : 'RIGHT';
DOWN   : 'DOWN';
LEFT   : 'LEFT';
TOWARD : 'TOWARD';
AWAY   : 'AWAY';

// Blocks of older scripts, which have no meaning here.
SKIPPED : 'OPTION' | 'LOADOUT';

NUMBER : [0-9]+;
// Single hyphens belong to a word, and two start a comment.
WORD   : ('-'? LETTER)+;
HYPHEN : '-';

fragment LETTER : ~[ \t\u0001\r\n|&#\-];
