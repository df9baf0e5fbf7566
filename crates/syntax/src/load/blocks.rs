//! Indexes routines, and reads CSUB, DEFINEFONT and TYPE blocks at load time.

use std::rc::Rc;

use crate::ast::{Declaration, Name, Span, SyntaxError, Type};
use crate::head::{Block, Head};
use crate::lexer::{Token, TokenKind, normalize_name, span_of, split_suffix};
use crate::limits::{MAX_NAME_BYTES, MAX_STRUCTURES};
use crate::parse;
use crate::program::{MachineCode, Program, Routine, RoutineKind};

const FONT_NUMBERS: std::ops::RangeInclusive<u8> = 1..=16;
const FIXED_FONTS: [u8; 3] = [1, 6, 7];

/// A block whose END has not been read yet.
pub(super) struct OpenBlock {
    /// The statement that opened it.
    pub statement: usize,
    content: Content,
}

enum Content {
    Machine { routine: usize, words: Vec<u32> },
    Font { number: u8, words: Vec<u32> },
    Structure { name: Name, members: Vec<Declaration> },
}

impl OpenBlock {
    /// `tokens` are those of the opening statement, which is the next to be added.
    pub fn open(
        program: &mut Program,
        block: Block,
        tokens: &[Token],
    ) -> Result<Self, SyntaxError> {
        let content = match block {
            Block::Machine => {
                let routine = program
                    .add_routine(RoutineKind::Machine(parse_machine_header(tokens)), tokens)?;
                Content::Machine { routine, words: Vec::new() }
            }
            Block::Font => Content::Font { number: parse_font_number(tokens)?, words: Vec::new() },
            Block::Structure => {
                let name = parse_defined_name(tokens)?;
                if program.structures.len() == MAX_STRUCTURES {
                    return Err(SyntaxError::new("Too many structure types", name.span)
                        .with_hint(format!("the limit is {MAX_STRUCTURES}")));
                }
                if program.structures.iter().any(|(other, _)| other.text == name.text) {
                    return Err(SyntaxError::new("TYPE already defined", name.span));
                }
                Content::Structure { name, members: Vec::new() }
            }
        };
        Ok(OpenBlock { statement: program.len(), content })
    }

    /// Consumes the next statement's `tokens`. Returns `None` if they end the block.
    pub fn read(
        mut self,
        program: &mut Program,
        line: &[u8],
        tokens: &[Token],
    ) -> Result<Option<Self>, SyntaxError> {
        if matches!(Head::from_tokens(tokens).0, Head::Close(_)) {
            if matches!(&self.content, Content::Structure { members, .. } if members.is_empty()) {
                return Err(SyntaxError::new("TYPE has no members", span_of(tokens)));
            }
            self.close(program);
            return Ok(None);
        }
        match &mut self.content {
            Content::Machine { words, .. } | Content::Font { words, .. } => {
                for word in tokens.chunk_by(Token::is_adjacent_to) {
                    words.push(parse_hex_word(line, span_of(word))?);
                }
            }
            Content::Structure { .. }
                if Head::from_tokens(tokens).0 == Head::Open(Block::Structure) =>
            {
                return Err(SyntaxError::new("Nested TYPE not allowed", span_of(tokens))
                    .with_hint("END TYPE is missing before this"));
            }
            Content::Structure { members, .. } => {
                members.push(parse::parse_member(&parse::Context::new(program, line), tokens)?);
            }
        }
        Ok(Some(self))
    }

    /// Returns the firmware's message for a program that ends inside this block.
    pub fn describe_missing_end(&self) -> &'static str {
        match self.content {
            Content::Structure { .. } => "No matching END TYPE",
            _ => "Missing END statement",
        }
    }

    fn close(self, program: &mut Program) {
        match self.content {
            Content::Machine { routine, words } => {
                if let RoutineKind::Machine(code) = &mut program.routines[routine].kind {
                    code.words = words;
                }
            }
            Content::Font { number, words } => {
                program
                    .fonts
                    .push((number, words.into_iter().flat_map(u32::to_le_bytes).collect()));
            }
            Content::Structure { name, members } => program.structures.push((name, members)),
        }
    }
}

impl Program {
    /// `tokens` are those of the routine's first statement, which is the next to be added.
    pub(super) fn add_routine(
        &mut self,
        kind: RoutineKind,
        tokens: &[Token],
    ) -> Result<usize, SyntaxError> {
        let Name { text: name, suffix, span } = parse_defined_name(tokens)?;
        if let Some(earlier) = self.find_routine(&name) {
            let line = &self.lines[self.statements[self.routines[earlier].statement].line as usize];
            let file = self.files[line.file as usize].path.display();
            return Err(SyntaxError::new("Duplicate name", span)
                .with_hint(format!("{name} is already defined at {file}:{}", line.number)));
        }
        self.routines_by_name.insert(Rc::clone(&name), self.routines.len());
        self.routines.push(Routine { name, suffix, kind, statement: self.len() });
        Ok(self.routines.len() - 1)
    }
}

/// Parses `CSUB name [type, ...]` or `CFUNCTION name [(type, ...) type]`. Like the firmware's loader,
/// it rejects nothing.
fn parse_machine_header(tokens: &[Token]) -> MachineCode {
    const TYPES: [(&str, Type); 3] =
        [("INTEGER", Type::Integer), ("FLOAT", Type::Float), ("STRING", Type::String)];
    let find_type = |tokens: &[Token]| {
        let is_named = |name| tokens.iter().any(|token| token.is(name));
        TYPES.into_iter().find(|(name, _)| is_named(name)).map(|(_, value_type)| value_type)
    };
    let mut parts =
        tokens.get(2..).unwrap_or_default().split(|token| token.kind == TokenKind::Close);
    let items = parts.next().unwrap_or_default().split(|token| token.kind == TokenKind::Comma);
    let result_type = parts.next().and_then(find_type).unwrap_or(Type::Integer);
    MachineCode {
        words: Vec::new(),
        parameter_types: items.map(find_type).collect(),
        result_type: tokens[0].is("CFUNCTION").then_some(result_type),
    }
}

/// The name after a statement's first word.
fn parse_defined_name(tokens: &[Token]) -> Result<Name, SyntaxError> {
    let Some(word) = tokens.get(1).filter(|token| token.is_name()) else {
        return Err(SyntaxError::new("Invalid identifier", span_of(tokens))
            .with_hint("a name starts with a letter or `_`, and is not a reserved word"));
    };
    let (name, suffix) = split_suffix(word.text);
    if name.len() > MAX_NAME_BYTES {
        return Err(SyntaxError::new("Function name too long", word.span)
            .with_hint(format!("a name has at most {MAX_NAME_BYTES} characters")));
    }
    Ok(Name { text: normalize_name(name).into(), suffix, span: word.span })
}

fn parse_font_number(tokens: &[Token]) -> Result<u8, SyntaxError> {
    let number = tokens[1..].iter().find(|token| token.kind != TokenKind::Hash);
    let new_error = |message| SyntaxError::new(message, span_of(tokens));
    match number.and_then(|token| str::from_utf8(token.text).ok()?.parse().ok()) {
        Some(number) if FIXED_FONTS.contains(&number) => {
            Err(new_error("Cannot redefine fonts 1, 6 or 7"))
        }
        Some(number) if FONT_NUMBERS.contains(&number) => Ok(number),
        _ => Err(new_error("Invalid font number").with_hint("fonts are numbered 1 to 16")),
    }
}

fn parse_hex_word(line: &[u8], span: Span) -> Result<u32, SyntaxError> {
    let digits = span.of(line);
    let add = |word: u32, &digit: &u8| Some(word << 4 | char::from(digit).to_digit(16)?);
    digits.iter().try_fold(0, add).filter(|_| digits.len() == 8).ok_or_else(|| {
        SyntaxError::new("Invalid hex word", span)
            .with_hint("each word is eight hexadecimal digits")
    })
}
