// The tokens of a Harlowe passage. Prose is the default mode. MarkupLexer.g4 says how characters
// are folded, and how the modes are used.
lexer grammar HarloweLexer;

import MarkupLexer;

TEXT           : ~[\n\\<([\]{}|$_*/'~^`&]+;
ESCAPED_LINE   : '\\\n' '\\'? | '\n\\';
LINK           : '[[' ~[[\]] ~']'* ']]';
MACRO_START    : '(' MacroName ':';
PROSE_VARIABLE : Variable;
HOOK_START     : ('|' HookName [>)])? '[';
ENDLESS_HOOK   : ('|' HookName [>)])? '[' '='+;
HOOK_END       : ']' ([<(] HookName '|')?;
COLLAPSE_START : '{';
ENDLESS_COLLAPSE : '{' '='+;
COLLAPSE_END   : '}';
STRONG         : '**';
EMPHASIS       : '*';
DECORATION     : '~~' | '^^';
VERBATIM       : '`'+;

fragment Letter    : [a-z0-9_\u0001];
fragment HookName  : (Letter | '-')+;
fragment MacroName : '$'? (Letter | '-')+;
fragment Variable  : [$_] [0-9_]* [a-z\u0001] Letter*;

mode LINE_START;

RULE           : ' '* '---' '-'* ' '* ('\n' | EOF);
LAYOUT         : ' '* ('==' '='* '>' | '<' '='+ '>'? | '='+ '><' '='+ | '='+ '|'+ '='* | '|'+ '='+ '|'?)
                 ' '* ('\n' | EOF);
HEADING        : ' '* '#'+ ' '*;
BULLET         : ' '* ('*'+ | '0.'+) ' '+;
ORDINARY_LINE  : .;

mode CODE;

MACRO          : '(' MacroName ':';
OPEN           : '(';
CLOSE          : ')';
OPEN_BRACKET   : '[';
CLOSE_BRACKET  : ']';
COMMA          : ',';
SPREAD         : '...';
DOT            : '.';
POSSESSIVE     : '\u0003s';
PLUS           : '+';
MINUS          : '-';
TIMES          : '*';
DIVIDED        : '/';
REMAINDER      : '%';
ORDER          : [<>] '='?;
UPDATE         : [+\-*/%] '=';

AND : 'and' | '&&';    OR : 'or' | '||';     NOT : 'not' | '!';  IS : 'is' | '==' '='?;
IN : 'in';             OF : 'of';            ITS : 'its';        CONTAINS : 'contains';
TO : 'to' | '=';       INTO : 'into';        EACH : 'each';      BIND : '2'? 'bind';
DIFFERS : '!=' '='?;   LACKS : 'does' ' '+ 'not' ' '+ 'contain';

NUMBER         : Digits;
STYLE          : Digits 'm'? 's' | '#' [0-9a-f]+;
STRING         : Quoted;
VARIABLE       : Variable;
HOOK           : '?' HookName;
WORD           : Letter+;
TYPE           : [a-z]+ '-type' -> skip;
SPACE          : [ \n]+ -> skip;
STRAY          : .;
