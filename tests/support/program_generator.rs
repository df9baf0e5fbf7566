//! Generates BASIC programs that stress what the binder optimises and what invalidates it: calls,
//! EXECUTE, EVAL, ERASE, REDIM, loops, jumps and interrupts.
//!
//! Each choice consumes one byte of entropy, and choice 0 is always a leaf. So a fuzzer's small
//! mutations make small changes, and generation ends when the entropy does.

const FLOATS: [&str; 4] = ["a", "b", "c", "late"];
const INTEGERS: [&str; 3] = ["i%", "j%", "m%"];
const STRINGS: [&str; 3] = ["s$", "t$", "late2$"];
/// More than the frames of one routine whose parameters can be aliases.
const ARRAYS: [&str; 6] = ["u", "v", "w", "x", "y", "z"];
const OPERATORS: [&str; 10] = ["+", "-", "*", "+", "-", "/", "\\", "MOD", "AND", "XOR"];
const RELATIONS: [&str; 6] = ["<", "=", ">", "<=", "<>", ">="];
/// The routines of each kind. One calls only those with a higher number, or recurses with a guard.
const ROUTINE_COUNT: usize = 3;

struct Generator<'a> {
    entropy: std::slice::Iter<'a, u8>,
    /// The number of the routine that is being generated, if it is not the main program.
    routine: Option<usize>,
    label_count: usize,
}

/// Returns the source of a program that prints all its variables and its clock as it ends.
pub fn generate_program(entropy: &[u8]) -> String {
    let mut sections = entropy.chunks(entropy.len().div_ceil(3 * ROUTINE_COUNT + 3).max(1));
    let mut generator = Generator { entropy: [].iter(), routine: None, label_count: 0 };
    let mut generate_body = |routine| {
        (generator.entropy, generator.routine) = (sections.next().unwrap_or(&[]).iter(), routine);
        let mut body = String::new();
        while generator.entropy.len() > 0 {
            body += &generator.generate_block(2);
        }
        body
    };
    let arrays = ARRAYS.map(|name| format!("{name}(5)")).join(", ");
    let main = generate_body(None) + &generate_body(None);
    let mut source = format!(
        "DIM a = 1, b = 2, c = 3, i% = 1, j% = 2, m%, s$ = \"abc\", t$ = \"de\", depth%, pass%\n\
         DIM {arrays}, n%(5), g(3, 3), r$(3)\n\
         ON ERROR IGNORE\nFOR pass% = 1 TO 3\n{main}Dump\nNEXT pass%\nEND\n\
         Bump: a = a + 1 : RETURN\n\
         SUB Dump\nPRINT MM.ERRMSG$; TIMER\nPRINT a; b; c\nPRINT i%; j%; m%\nPRINT s$; t$; r$(1)\n\
         PRINT g(1, 1); n%(1); n%(2)\n"
    );
    source.extend(ARRAYS.map(|name| format!("PRINT BOUND({name}()); MATH(SUM {name}())\n")));
    source += "END SUB\n";
    for number in 0..ROUTINE_COUNT {
        let [sub, function, text] = [(); 3].map(|()| generate_body(Some(number)));
        source += &format!(
            "SUB S{number} p, q$, k()\n{sub}END SUB\n\
             FUNCTION F{number}(p, q$, k())\nF{number} = p + 1\n{function}END FUNCTION\n\
             FUNCTION T{number}$(p, q$, k())\nT{number}$ = LEFT$(q$, 2)\n{text}END FUNCTION\n"
        );
    }
    let handler = generate_body(Some(ROUTINE_COUNT - 2));
    source + &format!("SUB Tick\nLOCAL p, q$, k(3)\nON ERROR IGNORE\n{handler}END SUB\n")
}

impl Generator<'_> {
    fn choose(&mut self, count: usize) -> usize {
        self.entropy.next().map_or(0, |&byte| usize::from(byte) % count)
    }

    fn choose_word(&mut self, words: &[&str]) -> String {
        words[self.choose(words.len())].to_owned()
    }

    /// Returns one of `globals`, or within a routine sometimes `parameter`.
    fn choose_name(&mut self, globals: &[&str], parameter: &str) -> String {
        if self.routine.is_some() && self.choose(3) == 1 {
            return parameter.to_owned();
        }
        self.choose_word(globals)
    }

    fn generate_subscript(&mut self, depth: usize) -> String {
        match self.choose(6) {
            0 | 1 => self.choose(4).to_string(),
            2 => self.choose_word(&INTEGERS),
            3 => self.choose_name(&FLOATS, "p"),
            4 => self.choose_word(&["i% + 1", "a - 1", "i% * j% + m%", "b + c", "j% - i%"]),
            _ => self.generate_number(depth.saturating_sub(1)),
        }
    }

    fn generate_numeric_lvalue(&mut self, depth: usize) -> String {
        match self.choose(7) {
            0..=2 => self.choose_name(&FLOATS, "p"),
            3 => self.choose_word(&INTEGERS),
            4 => format!("{}({})", self.choose_name(&ARRAYS, "k"), self.generate_subscript(depth)),
            5 => format!("n%({})", self.generate_subscript(depth)),
            _ => format!("g({}, {})", self.generate_subscript(depth), self.choose(5)),
        }
    }

    fn generate_string_lvalue(&mut self, depth: usize) -> String {
        match self.choose(5) {
            4 => format!("r$({})", self.generate_subscript(depth)),
            _ => self.choose_name(&STRINGS, "q$"),
        }
    }

    /// Returns the number of a routine that can be called without recursion, if there is one.
    fn choose_callee(&mut self) -> Option<usize> {
        let first = self.routine.map_or(0, |number| number + 1);
        (first < ROUTINE_COUNT).then(|| first + self.choose(ROUTINE_COUNT - first))
    }

    fn generate_arguments(&mut self, depth: usize) -> String {
        let (number, text) = (self.generate_number(depth), self.generate_string(depth));
        let first_element = self.choose_word(&["", "", "", "", "", "1"]);
        format!("{number}, {text}, {}({first_element})", self.choose_name(&ARRAYS, "k"))
    }

    fn generate_number(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.choose(if depth == 0 { 3 } else { 15 }) {
            1 => self.choose_word(&["1", "2", "0", "3", "7", "0.5", "2.5", "-1"]),
            3..=6 => {
                let (left, operator) = (self.generate_number(inner), self.choose_word(&OPERATORS));
                format!("{left} {operator} {}", self.generate_number(inner))
            }
            7 => format!("({})", self.generate_condition(inner)),
            8 | 9 if let Some(callee) = self.choose_callee() => {
                format!("F{callee}({})", self.generate_arguments(inner))
            }
            10 => format!("{}({})", self.choose_word(&["LEN", "ASC"]), self.generate_string(inner)),
            11 => format!("INSTR({}, {})", self.generate_string(0), self.generate_string(inner)),
            12 => format!("EVAL({})", quote(&self.generate_number(inner))),
            13 => format!("{}({})", self.choose_word(&["ABS", "INT"]), self.generate_number(inner)),
            14 => format!("BOUND({}())", self.choose_name(&ARRAYS, "k")),
            _ => self.generate_numeric_lvalue(inner),
        }
    }

    fn generate_string(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.choose(if depth == 0 { 2 } else { 10 }) {
            1 => self.choose_word(&["\"a\"", "\"bc\"", "\"\"", "\"xyz12\""]),
            2 | 3 => format!("{} + {}", self.generate_string(inner), self.generate_string(inner)),
            4 | 5 => {
                let slice = self.choose_word(&["LEFT$", "RIGHT$", "MID$"]);
                format!("{slice}({}, {})", self.generate_string(inner), self.generate_subscript(2))
            }
            6 | 7 if let Some(callee) = self.choose_callee() => {
                format!("T{callee}$({})", self.generate_arguments(inner))
            }
            8 => {
                let (test, text) = (self.generate_condition(0), self.generate_string(inner));
                format!("CHOICE({test}, {text}, {})", self.generate_string(0))
            }
            9 => format!("EVAL({})", quote(&self.generate_string(inner))),
            _ => self.generate_string_lvalue(inner),
        }
    }

    fn generate_condition(&mut self, depth: usize) -> String {
        let relation = self.choose_word(&RELATIONS);
        match self.choose(if depth == 0 { 3 } else { 5 }) {
            0 | 1 => {
                format!("{} {relation} {}", self.generate_number(depth), self.generate_number(0))
            }
            2 => format!("{} {relation} {}", self.generate_string(1), self.generate_string(depth)),
            _ => {
                let (left, operator) =
                    (self.generate_condition(0), self.choose_word(&["AND", "OR"]));
                format!("{left} {operator} {}", self.generate_condition(depth - 1))
            }
        }
    }

    /// Returns a statement that changes what names stand for.
    fn generate_declaration(&mut self) -> String {
        let (array, bound) = (self.choose_word(&ARRAYS), 1 + self.choose(9));
        let scalar = self.choose_word(&["a", "b", "late", "i%", "s$", "t$"]);
        match self.choose(11) {
            0 => format!("REDIM PRESERVE {array}({bound})"),
            1 => format!("REDIM {array}({bound})"),
            2 => format!("ERASE {array}"),
            3 => format!("DIM {array}({bound})"),
            4 | 5 => format!("ERASE {array} : DIM {array}({bound})"),
            6 => format!("ERASE {scalar}"),
            7 => format!("ERASE {scalar} : DIM {scalar}"),
            8 => format!("{} {scalar}", self.choose_word(&["LOCAL", "STATIC"])),
            9 => format!("LOCAL {array}({bound})"),
            _ => format!("CONST late = {bound}"),
        }
    }

    /// Returns a statement without a line end, which EXECUTE or a one-line IF can hold.
    fn generate_simple_statement(&mut self, depth: usize) -> String {
        match self.choose(18) {
            0 => format!("PRINT {}", self.generate_number(depth)),
            1 => format!("PRINT {}", self.generate_string(depth)),
            2 | 3 => {
                format!("{} = {}", self.generate_numeric_lvalue(1), self.generate_number(depth))
            }
            4 => {
                let target = self.generate_numeric_lvalue(1);
                format!("{target} = {target} + {}", self.generate_number(depth))
            }
            5 => format!("INC {}, {}", self.generate_numeric_lvalue(1), self.generate_number(1)),
            6 => format!("{} = {}", self.generate_string_lvalue(1), self.generate_string(depth)),
            7 => {
                let target = self.generate_string_lvalue(0);
                format!("{target} = {target} + {}", self.generate_string(depth))
            }
            8 | 9 if let Some(callee) = self.choose_callee() => {
                format!("S{callee} {}", self.generate_arguments(1))
            }
            10 if let Some(callee) = self.choose_callee() => {
                format!("CALL \"S{callee}\", {}", self.generate_arguments(1))
            }
            11 | 12 if depth > 0 => {
                format!("EXECUTE {}", quote(&self.generate_simple_statement(depth - 1)))
            }
            13 => format!("EXECUTE \"a = b + \" + STR$({})", self.generate_number(0)),
            14 => self.choose_word(&[
                "SETTICK 1, Tick",
                "SETTICK 0, 0",
                "PAUSE 1",
                "GOSUB Bump",
                "PRINT MM.ERRMSG$",
                "ON ERROR SKIP 3 : a = 1 / m% : ON ERROR IGNORE",
            ]),
            15 => self.choose_word(&["EXIT FOR", "CONTINUE FOR", "EXIT DO", "NEXT", "EXIT SUB"]),
            _ => self.generate_declaration(),
        }
    }

    /// Returns whole lines.
    fn generate_block(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.choose(if depth == 0 { 1 } else { 16 }) {
            1 => {
                let test = self.generate_condition(2);
                format!("IF {test} THEN {}\n", self.generate_simple_statement(1))
            }
            2 => {
                let (test, first) = (self.generate_condition(2), self.generate_block(inner));
                format!("IF {test} THEN\n{first}ELSE\n{}ENDIF\n", self.generate_block(inner))
            }
            3 | 4 => {
                let counter = self.choose_name(&["i%", "a", "j%", "b"], "p");
                let range = self.choose_word(&["0 TO 3", "1 TO 6", "4 TO 1 STEP -1", "0 TO j%"]);
                let closing = self.choose_word(&["", &counter]);
                format!("FOR {counter} = {range}\n{}NEXT {closing}\n", self.generate_block(inner))
            }
            5 => {
                let (counter, body) = (self.choose_word(&["m%", "c"]), self.generate_block(inner));
                format!("{counter} = 0\nDO WHILE {counter} < 3\n{body}INC {counter}\nLOOP\n")
            }
            6 => {
                let (selector, first) = (self.generate_number(1), self.generate_block(inner));
                let item = self.generate_number(0);
                format!(
                    "SELECT CASE {selector}\nCASE 1, 3 TO 4\n{first}CASE {item}\n{}END SELECT\n",
                    self.generate_block(inner)
                )
            }
            7 => {
                self.label_count += 1;
                let (label, test) = (self.label_count, self.generate_condition(0));
                format!("IF {test} THEN GOTO L{label}\n{}L{label}:\n", self.generate_block(inner))
            }
            8 => self.generate_block(inner) + &self.generate_block(inner),
            9 if let Some(number) = self.routine => format!(
                "IF depth% < 2 THEN INC depth% : S{number} {} : INC depth%, -1\n",
                self.generate_arguments(0)
            ),
            _ => self.generate_simple_statement(2) + "\n",
        }
    }
}

/// Returns a BASIC expression whose value is `text`.
fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\" + CHR$(34) + \""))
}
