// A script is four levels of lines. A line that does not fit its level's rule is a `strayLine`, so
// the parse of a whole script never fails, and one error cannot hide the next.
parser grammar FightScriptParser;

options { tokenVocab = FightScriptLexer; }

script : trigger* EOF;

trigger   : (triggerLine | skippedLine | strayLine) (INDENT event+ DEDENT)?;
event     : (eventLine | skippedLine | strayLine) (INDENT condition+ DEDENT)?;
condition : (conditionLine | skippedLine | strayLine) (INDENT action+ DEDENT)?;
action    : actionLine | skippedLine | strayLine;

triggerLine   : triggerWord (OR triggerWord)* NEWLINE;
eventLine     : eventWord (OR eventWord)* NEWLINE;
conditionLine : alternative (OR alternative)* NEWLINE;
actionLine
  : verb = (SELECT | WAIT | STEP) NEWLINE
  | verb = (MOVE | DASH | ATTACK | PUSH | CAST) direction? NEWLINE
  ;

// `ANY` is the older spelling of `DEFAULT`, and under `MENU`, `FIGHTER` is that of `CHARACTER`.
triggerWord : MENU | SIGHT | DEFAULT | ANY;
eventWord   : CHARACTER | ARENA | FIGHTER | OBJECT | PROJECTILE | DEFAULT | ANY;
alternative : DEFAULT | ANY | test (AND test)*;

// `CHARACTER IS` is the older spelling of `NAME IS`.
test
  : (NAME | CHARACTER) IS name
  | DISTANCE IS NUMBER
  | DIRECTION IS direction
  ;

name      : ~(OR | AND | HYPHEN | NEWLINE | INDENT | DEDENT);
direction : UP | RIGHT | DOWN | LEFT | ANY | TOWARD | AWAY;

// The lines that are indented under it never reach the parser.
skippedLine : SKIPPED NEWLINE;
strayLine   : ~(NEWLINE | INDENT | DEDENT)+ NEWLINE;
