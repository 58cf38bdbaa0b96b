// The book language, one line at a time. A line's first characters pick its rule, and indentation
// nests the results, so an error in one line never spreads to the next.
parser grammar BookParser;

options { tokenVocab = BookLexer; contextSuperClass = IndexedContext; }

import DiceParser;

@header {#include "grammar/IndexedContext.h"}

// ---- Lines

// == name [allow code]: Title. The title is plain text, and is cut off before this rule runs.
headingLine
  : EQUAL section = sectionName
    (OPEN_BRACKET ALLOW lints += lintCode (COMMA lints += lintCode)* CLOSE_BRACKET)* EOF
  ;

// What follows `* `. A closing `-> target` is cut off first, and parsed as a jump line.
choiceLine  : (OPEN_BRACKET choiceOption CLOSE_BRACKET)* text EOF;

jumpLine
  : ARROW way (AMONG answer (COMMA answer)* (ELSE otherwise = target)? | (ELSE way)*) EOF
  ;

proseLine   : text EOF;
codeLine    : TILDE (declaration | statement) EOF;

// The lines of a record's body.
fieldLine   : TILDE name typeAndValue EOF;

// Dice that stand alone: in `ffc dice`, or in a field of an Adventure Book page.
diceLine    : expression EOF;

lintCode    : sectionName (MINUS sectionName)*;
way         : to = target (THEN after = target)? (IF expression)?;
answer      : NUMBER (COLON sectionName)?;
target      : section = sectionName | OPEN_PAREN expression CLOSE_PAREN;

choiceOption
  : IF expression                                                       # ifOption
  | UNTIL expression                                                    # untilOption
  | NEEDS expression (ELSE reason = quoted)?                            # needsOption
  | COSTS expression reference? (ELSE reason = quoted)?                 # costsOption
  | word = (ONCE | STAY | ELSE)                                         # wordOption
  | KEY (sectionName | quoted)                                          # keyOption
  | FOR name IN span                                                    # forOption
  ;

// ---- Declarations

declaration
  : about = (TITLE | AUTHOR | DESCRIPTION | ID | LANGUAGE) quoted       # aboutDeclaration
  | START sectionName                                                   # startDeclaration
  | HISTORY name (COMMA name)*                                          # historyDeclaration
  | USE (module = name | quoted) (WITHOUT out += name (COMMA out += name)*)?
                                                                        # useDeclaration
  | (OVERRIDE | PRIVATE)? kind = (CONST | VAR) name typeAndValue        # variableDeclaration
  | PRIVATE? STAT name statOption* (COLON type statOption*)? (ASSIGN expression)?
                                                                        # statDeclaration
  | ITEM entry (COMMA entry)*                                           # itemDeclaration
  | ENUM name COLON entry (COMMA entry)*                                # enumDeclaration
  | FACT owner = name DOT fact = name typeAndValue                      # factDeclaration
  | PRIVATE? RECORD name                                                # recordDeclaration
  | (OVERRIDE | PRIVATE)? DEF name OPEN_PAREN (parameter (COMMA parameter)*)? CLOSE_PAREN
    (ARROW type)?                                                       # procedureDeclaration
  | OVERRIDE? ACTION name quoted (OPEN_BRACKET choiceOption CLOSE_BRACKET)*
                                                                        # actionDeclaration
  | OVERRIDE? RULE name quoted                                          # ruleDeclaration
  | PAPER name                                                          # wordingDeclaration
  | WHEN expression                                                     # whenDeclaration
  | SETUP                                                               # setupDeclaration
  ;

statOption   : OPEN_BRACKET kind = (MIN | LABEL | GROUP | SUFFIX | IF) expression CLOSE_BRACKET;
entry        : name quoted? entryFact*;
entryFact    : OPEN_BRACKET name expression? CLOSE_BRACKET;
parameter    : REF? name typeAndValue;
typeAndValue : COLON type (ASSIGN expression)? | ASSIGN expression;

// int, Face, list(Face, 12), set(Skill)
type         : name (OPEN_PAREN type (COMMA expression)? CLOSE_PAREN)?;

// ---- Statements

statement
  : LET name typeAndValue                                               # letStatement
  | kind = (IF | ELIF | WHILE | MATCH) expression                       # testStatement
  | kind = (ELSE | BREAK | CONTINUE)                                    # wordStatement
  | kind = (WIN | LOSE | END | RETURN) expression?                      # leaveStatement
  | FOR REF? name IN span                                               # forStatement
  | CASE span (COMMA span)*                                             # caseStatement
  | reference (op = (ASSIGN | PLUS_ASSIGN | MINUS_ASSIGN) expression)?  # effectStatement
  ;

span : expression (RANGE expression)?;

// ---- Expressions, tightest first

expression
  : dice                                                                # diceExpression
  | reference                                                           # referenceExpression
  | quoted                                                              # textExpression
  | OPEN_BRACKET (expression (COMMA expression)* COMMA?)? CLOSE_BRACKET accessor*
                                                                        # listExpression
  | op = MINUS expression                                               # unaryExpression
  | expression op = (STAR | SLASH | PERCENT) expression                 # binaryExpression
  | expression op = (PLUS | MINUS) expression                           # binaryExpression
  | expression (op = (EQUAL | NOT_EQUAL | LESS | LESS_EQUAL | GREATER | GREATER_EQUAL | IN)
    | op = NOT IN) expression                                           # binaryExpression
  | op = NOT expression                                                 # unaryExpression
  | expression op = AND expression                                      # binaryExpression
  | expression op = OR expression                                       # binaryExpression
  | <assoc = right> expression IF expression ELSE expression            # conditionalExpression
  ;

// gold, pool[i].symbol, remove(pool, i).worth
reference : name arguments? accessor*;
arguments : OPEN_PAREN (argument (COMMA argument)*)? CLOSE_PAREN;
argument  : (name COLON)? expression;
accessor  : DOT name | OPEN_BRACKET expression CLOSE_BRACKET;

quoted    : OPEN_QUOTE text CLOSE_QUOTE;
text      : (TEXT | ESCAPE | insert)*;
insert    : OPEN_BRACE expression (COLON text (BAR text)*)? CLOSE_BRACE;

// ---- Names

sectionName : name | NUMBER | AND | OR | NOT | IF | ELSE;

name
  : NAME | ACTION | ALLOW | AMONG | AUTHOR | BREAK | CASE | CONST | CONTINUE | DEF | DESCRIPTION
  | ELIF | END | ENUM | FOR | GROUP | HISTORY | ID | IN | ITEM | KEY | LABEL | LET | LOSE | MATCH
  | MIN | NEEDS | ONCE | OVERRIDE | RECORD | REF | RETURN | SETUP | START | STAT | TITLE | USE
  | VAR | WHEN | WHILE | WIN | COSTS | FACT | PRIVATE | STAY | SUFFIX | THEN | UNTIL | WITHOUT
  | LANGUAGE | PAPER | RULE
  ;
