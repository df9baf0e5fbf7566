//! The manual entries of the statements that the grammar parses, which are not in the builtin
//! table.

use mmbasic_interp::builtin::Documentation;

pub struct StatementHelp {
    /// The syntax lines. The leading upper-case words of the first are the statement's name.
    pub syntax: &'static [&'static str],
    pub doc: Documentation,
    pub section: &'static str,
}

impl StatementHelp {
    pub fn name(&self) -> String {
        let is_keyword =
            |word: &&str| word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'#');
        self.syntax[0].split(' ').take_while(is_keyword).collect::<Vec<_>>().join(" ")
    }
}

macro_rules! help {
    ($($section:literal { $($(#[doc = $doc:literal])+ [$($syntax:literal),+])* })*) => {
        &[$($(StatementHelp { syntax: &[$($syntax),+], doc: Documentation(concat!($($doc, "\n"),+)), section: $section },)*)*]
    };
}

pub fn statements() -> &'static [StatementHelp] {
    help! {
        "Variables" {
            /// Assigns the value of `expression` to `variable`. LET is optional. An undeclared name
            /// becomes a global, unless OPTION EXPLICIT is in effect. `array()` takes a copy of
            /// `source()`, or of the array that a FUNCTION returns, which must have the same type and
            /// number of elements. A real CMM2 needs firmware 7.00 for that.
            ///
            ///     LET a = 6
            ///     b = a * 7
            ///     PRINT b  ' Prints 42
            ["LET variable = expression", "LET array() = source()"]
            /// Adds `amount`, by default 1, to `variable`. CAT appends `more$` to the variable
            /// `text$`.
            ///
            ///     INC score, 10
            ///     CAT s$, "ok"
            ///     PRINT s$; score  ' Prints ok 10
            ["INC variable [, amount]", "CAT text$, more$"]
            /// Declares each `name` as a global, with an initial `value`. An array has up to five
            /// inclusive `bounds`, and its values go in brackets, first subscript fastest. `type`
            /// is INTEGER, FLOAT, STRING or the name of a TYPE. `length` is the capacity of a
            /// string.
            ///
            ///     DIM INTEGER lives = 3, primes(2) = (2, 3, 5)
            ///     PRINT lives; primes(2)  ' Prints 3 5
            ["DIM [type] name[(bounds)] [LENGTH length] [AS type] [= value], ..."]
            /// Declares each `name` for this call of a routine only, with an initial `value`. An
            /// array has up to five inclusive `bounds`. `type` is INTEGER, FLOAT, STRING or the
            /// name of a TYPE. `length` is the capacity of a string.
            ///
            ///     n = 1
            ///     Work
            ///     PRINT n  ' Prints 1
            ///     SUB Work
            ///       LOCAL n = 99
            ///     END SUB
            ["LOCAL [type] name[(bounds)] [LENGTH length] [AS type] [= value], ..."]
            /// Declares each `name` in a routine as a variable that persists between calls, and is
            /// set to `value` only once. An array has up to five inclusive `bounds`. `type` is
            /// INTEGER, FLOAT, STRING or the name of a TYPE. `length` is the capacity of a string.
            ///
            ///     PRINT NextId(); NextId()  ' Prints 1 2
            ///     FUNCTION NextId()
            ///       STATIC last
            ///       INC last
            ///       NextId = last
            ///     END FUNCTION
            ["STATIC [type] name[(bounds)] [LENGTH length] [AS type] [= value], ..."]
            /// Declares each `name` as a constant with the value and type of `expression`. In a
            /// routine it is local.
            ///
            ///     CONST COLUMNS = 40, TITLE$ = "Maze"
            ///     PRINT TITLE$; COLUMNS  ' Prints Maze 40
            ["CONST name = expression, ..."]
            /// Resizes the global array `name` to new `bounds`. PRESERVE keeps the values, and
            /// allows only the last bound to change. It needs firmware 6.00.
            ["REDIM [PRESERVE] name(bounds), ..."]
            /// Deletes each global `name`, so that its name and memory are free.
            ///
            ///     DIM a(10)
            ///     ERASE a
            ///     DIM a(20)
            ///     PRINT BOUND(a())  ' Prints 20
            ["ERASE name, ..."]
            /// Defines the structure type `name`, with one `member[(n)] AS type [LENGTH n]` on each
            /// line. Members are accessed as `p.x` or `a(i).x`. It needs firmware 6.00.
            ///
            ///     TYPE Point
            ///       x AS INTEGER
            ///       y AS INTEGER
            ///     END TYPE
            ///     DIM p AS Point
            ///     p.y = 4
            ///     PRINT p.x; p.y  ' Prints 0 4
            ["TYPE name", "END TYPE"]
            /// Lists each `item` for READ. A number can be any expression, and a string needs no
            /// quotes.
            ///
            ///     DATA "Mars", 2 * 3
            ///     READ planet$, n
            ///     PRINT planet$; n  ' Prints Mars 6
            ["DATA item, ..."]
            /// Assigns the next DATA item to each `variable`. `a()` fills a whole array.
            ///
            ///     DIM a(2)
            ///     READ a()
            ///     PRINT a(2)  ' Prints 30
            ///     DATA 10, 20, 30
            ["READ variable, ..."]
            /// Makes READ continue from `target`, a label or a line number, or by default from the
            /// first DATA. A variable can hold either.
            ///
            ///     DATA 1
            ///     hard: DATA 9
            ///     RESTORE hard
            ///     READ speed
            ///     PRINT speed  ' Prints 9
            ["RESTORE [target]"]
        }
        "Program control" {
            /// Runs a `statement`, or a block of them, if `condition` is not zero, and otherwise
            /// the ELSE part.
            ///
            ///     n = 7
            ///     IF n MOD 2 = 0 THEN
            ///       PRINT "even"
            ///     ELSE
            ///       PRINT "odd"  ' Prints odd
            ///     ENDIF
            ["IF condition THEN statement [ELSE statement]", "IF condition THEN", "ELSEIF condition THEN", "ELSE", "ENDIF"]
            /// Runs the first CASE that matches `value`. An `item` is a value, `low TO high` or
            /// `IS operator value`.
            ///
            ///     SELECT CASE 7
            ///       CASE 1, 2 : PRINT "few"
            ///       CASE 3 TO 9 : PRINT "some"  ' Prints some
            ///       CASE ELSE : PRINT "many"
            ///     END SELECT
            ["SELECT CASE value", "CASE item, ...", "CASE ELSE", "END SELECT"]
            /// Repeats the statements up to NEXT while `counter` goes from `start` to `limit` by
            /// `step`, by default 1. `limit` and `step` are evaluated once, and the body may not
            /// run at all.
            ///
            ///     FOR i = 1 TO 9 STEP 4
            ///       PRINT i;  ' Prints 1 5 9
            ///     NEXT
            ["FOR counter = start TO limit [STEP step]", "NEXT [counter, ...]", "EXIT FOR", "CONTINUE FOR"]
            /// Repeats the statements up to LOOP, testing `condition` at one end or not at all. DO
            /// UNTIL works here but not on a board.
            ///
            ///     n = 1
            ///     DO WHILE n < 100
            ///       n = n * 2
            ///     LOOP
            ///     PRINT n  ' Prints 128
            ["DO [WHILE condition]", "LOOP [WHILE condition]", "LOOP UNTIL condition", "EXIT DO", "CONTINUE DO"]
            /// Repeats the statements up to WEND while `condition` is not zero. A real CMM2 has
            /// only DO WHILE.
            ///
            ///     WHILE n < 3
            ///       INC n
            ///     WEND
            ///     PRINT n  ' Prints 3
            ["WHILE condition", "WEND"]
            /// Jumps to `target`, a label or a line number.
            ///
            ///     GOTO finish
            ///     PRINT "skipped"
            ///     finish: PRINT "done"  ' Prints done
            ["GOTO target"]
            /// Calls the code at `target`, a label or a line number, which runs until RETURN. It
            /// sees only globals and its own LOCALs.
            ///
            ///     GOSUB greet
            ///     END
            ///     greet: PRINT "hello"  ' Prints hello
            ///     RETURN
            ["GOSUB target", "RETURN"]
            /// Jumps to, or calls, the `target` at position `number` in the list, counted from 1.
            /// Zero, or a number past the list, does nothing.
            ///
            ///     ON 2 GOTO one, two
            ///     one: PRINT "first" : END
            ///     two: PRINT "second"  ' Prints second
            ["ON number GOTO target, ...", "ON number GOSUB target, ..."]
            /// Defines the routine `name`. A variable of a `parameter`'s own type is passed by
            /// reference, and anything else by value. BYVAL and BYREF override that.
            ///
            ///     n = 21
            ///     Twice n
            ///     PRINT n  ' Prints 42
            ///     SUB Twice x
            ///       x = x * 2
            ///     END SUB
            ["SUB name [parameter, ...]", "EXIT SUB", "END SUB"]
            /// Defines the routine `name`, whose result, of this `type`, is the value that it
            /// assigns to `name`. A variable of a `parameter`'s own type is passed by reference,
            /// and anything else by value.
            ///
            /// With `bounds`, which may use the parameters, the result is an INTEGER or FLOAT array.
            /// The routine assigns to its elements or fills `name()`, and can be called only as in
            /// `a() = name(1)`. A real CMM2 needs firmware 7.00 for that.
            ///
            ///     PRINT Cube(3)  ' Prints 27
            ///     FUNCTION Cube(x) AS INTEGER
            ///       Cube = x * x * x
            ///     END FUNCTION
            ["FUNCTION name([parameter, ...]) [AS type[(bounds)]]", "EXIT FUNCTION", "END FUNCTION"]
            /// Returns from an interrupt handler that is a label or a line number.
            ["IRETURN"]
            /// Calls the SUB named in `name$` with each `argument`.
            ///
            ///     CALL "Greet", "Ada"  ' Prints Hello, Ada
            ///     SUB Greet who$
            ///       PRINT "Hello, "; who$
            ///     END SUB
            ["CALL name$ [, argument, ...]"]
            /// Runs `statement$` as one statement, in the current scope.
            ///
            ///     EXECUTE "n = 6 * 7"
            ///     PRINT n  ' Prints 42
            ["EXECUTE statement$"]
            /// Runs the program in `file$`, or restarts this one, with no variables. `text` becomes
            /// MM.CMDLINE$.
            ///
            ///     OPEN "next.bas" FOR OUTPUT AS #1
            ///     PRINT #1, "PRINT MM.CMDLINE$"
            ///     CLOSE #1
            ///     RUN "next.bas", 42  ' Prints 42
            ["RUN [file$ [, text]]"]
            /// Stops the program, closing its files and stopping sound.
            ///
            /// If there is a SUB MM.END, END calls it first unless NOEND is given, and so does
            /// reaching the end of the program. If there is none, `command$` then runs as if typed
            /// at the prompt. A real CMM2 needs firmware 7.00 for all three.
            ///
            ///     PRINT "bye"  ' Prints bye
            ///     END
            ///     PRINT "not reached"
            ["END [NOEND]", "END command$"]
            /// Makes `text`, the rest of the line, a comment. An apostrophe also starts a comment.
            /// From firmware 7.00, so does a line that starts with `/*`, up to one that starts with
            /// `*/`.
            ["REM text"]
            /// Defines `name` as a subroutine in ARM machine code, written as words of 8 hexadecimal
            /// digits. The first is the offset of the entry point, in words from the second. The code
            /// gets the address of each of up to 10 arguments, whose `type` the header may list.
            ///
            ///     n% = 21
            ///     Twice n%
            ///     PRINT n%  ' Prints 42
            ///     CSUB Twice INTEGER
            ///       00000000 00496801 47706001
            ///     END CSUB
            ["CSUB name [type, ...]", "END CSUB"]
            /// Defines `name` as a function in ARM machine code, written as in CSUB. Its result has the
            /// last `type`: an INTEGER in r0 and r1, the address of a STRING, or a 32-bit FLOAT in r0.
            ///
            ///     PRINT Answer()  ' Prints 42
            ///     CFUNCTION Answer() INTEGER
            ///       00000000 2100202A BF004770
            ///     END CFUNCTION
            ["CFUNCTION name([type, ...]) type", "END CFUNCTION"]
            /// Inserts the source in `file.inc`, whose path is relative to the main program's
            /// directory.
            ///
            ///     #INCLUDE "library.inc"
            ["#INCLUDE \"file.inc\""]
            /// Replaces the text `old` with `new` in all later lines.
            ///
            ///     #DEFINE "LIMIT", "10"
            ///     PRINT LIMIT * 2  ' Prints 20
            ["#DEFINE \"old\", \"new\""]
            /// Excludes the lines between the two directives from the program.
            ["#COMMENT START", "#COMMENT END"]
            /// Prints each `item` if `#MMDEBUG ON` precedes it, and is otherwise removed from the
            /// program.
            ["MMDEBUG item ..."]
        }
        "Console" {
            /// Writes each `item` to the console or to `file`. A comma writes a tab, and a final
            /// comma or semicolon omits the line ending. `?` is a synonym.
            ///
            ///     PRINT "Score:"; 120  ' Prints Score: 120
            ["PRINT [#file,] item ..."]
            /// Reads one line from the console, after showing `prompt`, or from `file`, and assigns
            /// its comma-separated fields to each `variable`. A missing field is 0 or "". The prompt
            /// may be any expression that starts with a string literal. A real CMM2 needs firmware
            /// 8.00 for more than the literal.
            ///
            ///     OPEN "best.txt" FOR OUTPUT AS #1 : PRINT #1, "Ada,120" : CLOSE #1
            ///     OPEN "best.txt" FOR INPUT AS #1
            ///     INPUT #1, who$, score
            ///     PRINT who$; score  ' Prints Ada 120
            ["INPUT [\"prompt\";] variable, ...", "INPUT #file, variable, ..."]
            /// Reads one whole line into the variable `text$`, from the console, after showing
            /// `prompt$`, or from `file`.
            ///
            ///     OPEN "note.txt" FOR OUTPUT AS #1 : PRINT #1, "one, two" : CLOSE #1
            ///     OPEN "note.txt" FOR INPUT AS #1
            ///     LINE INPUT #1, text$
            ///     PRINT text$  ' Prints one, two
            ["LINE INPUT [prompt$,] text$", "LINE INPUT #file, text$"]
            /// Defines font `number` from 32-bit hexadecimal words. The first holds, from its
            /// lowest byte, the width, height, first code and glyph count. The glyphs follow.
            ///
            ///     FONT 9
            ///     PRINT MM.INFO(FONTHEIGHT)  ' Prints 4
            ///     DEFINEFONT #9
            ///       01410408 FF8181FF
            ///     END DEFINEFONT
            ["DEFINEFONT #number", "END DEFINEFONT"]
        }
    }
}
