//! The block-matching table: the result of each of the firmware's forward scans.
//!
//! The firmware scans from the current statement, counting block starts and ends. It ignores
//! routine boundaries and statements directly after THEN or ELSE. One backward pass computes the
//! same results for every statement, however deep or unbalanced the blocks are.

use std::collections::HashMap;

use crate::head::Kind;
use crate::lexer::TokenKind;
use crate::program::Program;

/// The statements that a forward scan finds at its starting depth.
#[derive(Clone, Copy, Debug, Default)]
struct BlockLink {
    /// The first middle or closing statement.
    branch: StatementIndex,
    close: StatementIndex,
}

type StatementIndex = Option<u32>;

#[derive(Debug)]
pub(crate) struct BlockLinks {
    /// By statement index. Set for each statement that starts or continues a block.
    links: Vec<BlockLink>,
    routine_ends: Vec<u32>,
    data: Vec<u32>,
}

impl BlockLinks {
    fn new(program: &Program) -> BlockLinks {
        let mut links = vec![BlockLink::default(); program.len()];
        let mut link = |opener, middles: &[Kind], closer| {
            link_blocks(program, opener, middles, closer, &mut links);
        };
        link(Kind::If, &[Kind::ElseIf, Kind::Else], Kind::EndIf);
        link(Kind::Select, &[Kind::Case, Kind::CaseElse], Kind::EndSelect);
        link(Kind::Do, &[], Kind::Loop);
        link(Kind::For, &[], Kind::Next);
        link_named_counters(program, &mut links);
        let visible = |kinds: &[Kind]| {
            let statements = program.statements.iter().zip(0..);
            let matching = statements.filter(|(statement, _)| {
                !statement.is_inline_branch && kinds.contains(&statement.kind)
            });
            matching.map(|(_, index)| index).collect()
        };
        let routine_ends = visible(&[Kind::EndSub, Kind::EndFunction]);
        BlockLinks { links, routine_ends, data: visible(&[Kind::Data]) }
    }
}

fn link_blocks(
    program: &Program,
    opener: Kind,
    middles: &[Kind],
    closer: Kind,
    links: &mut [BlockLink],
) {
    let mut current = BlockLink::default();
    let mut outer = Vec::new();
    for (index, statement) in program.statements.iter().enumerate().rev() {
        let (kind, statement_index) = (statement.kind, Some(index as u32));
        if kind == opener || middles.contains(&kind) {
            links[index] = current;
        }
        if statement.is_inline_branch {
            continue;
        }
        if kind == closer {
            outer.push(current);
            current = BlockLink { branch: statement_index, close: statement_index };
        } else if kind == opener {
            current = outer.pop().unwrap_or_default();
        } else if middles.contains(&kind) {
            current.branch = statement_index;
        }
    }
}

/// A NEXT that names the counter ends the scan, balanced or not.
fn link_named_counters(program: &Program, links: &mut [BlockLink]) {
    let mut nearest = HashMap::new();
    for (index, statement) in program.statements.iter().enumerate().rev() {
        let names = || {
            let words = program.tokens(index).skip(1).filter(|token| token.kind == TokenKind::Word);
            words.map(|token| token.name())
        };
        match statement.kind {
            Kind::Next if !statement.is_inline_branch => {
                nearest.extend(names().map(|name| (name, index as u32)));
            }
            Kind::For => {
                let named = names().next().and_then(|name| nearest.get(&name).copied());
                links[index].close = links[index].close.into_iter().chain(named).min();
            }
            _ => {}
        }
    }
}

fn find_first_from(sorted: &[u32], from: usize) -> Option<usize> {
    sorted.get(sorted.partition_point(|&index| (index as usize) < from)).map(|&i| i as usize)
}

impl Program {
    /// Returns the next ELSEIF, ELSE or ENDIF of the IF or ELSEIF at `index`.
    pub fn find_next_branch(&self, index: usize) -> Option<usize> {
        self.get_branch(index)
    }

    /// Returns the ENDIF of the IF, ELSEIF or ELSE at `index`.
    pub fn find_end_if(&self, index: usize) -> Option<usize> {
        self.get_close(index)
    }

    /// Returns the next CASE, CASE ELSE or END SELECT of the SELECT CASE or CASE at `index`.
    pub fn find_next_case(&self, index: usize) -> Option<usize> {
        self.get_branch(index)
    }

    /// Returns the END SELECT of the SELECT CASE, CASE or CASE ELSE at `index`.
    pub fn find_end_select(&self, index: usize) -> Option<usize> {
        self.get_close(index)
    }

    /// Returns the first NEXT that names the counter of the FOR at `index`, or is at its depth.
    pub fn find_matching_next(&self, index: usize) -> Option<usize> {
        self.get_close(index)
    }

    /// Returns the LOOP or WEND of the DO or WHILE at `index`.
    pub fn find_matching_loop(&self, index: usize) -> Option<usize> {
        self.get_close(index)
    }

    /// Returns the first END SUB or END FUNCTION after statement `index`.
    pub fn find_routine_end(&self, index: usize) -> Option<usize> {
        find_first_from(&self.block_links().routine_ends, index + 1)
    }

    /// Returns the first DATA at or after statement `from`.
    pub fn find_next_data(&self, from: usize) -> Option<usize> {
        find_first_from(&self.block_links().data, from)
    }

    fn get_branch(&self, index: usize) -> Option<usize> {
        self.block_links().links[index].branch.map(|found| found as usize)
    }

    fn get_close(&self, index: usize) -> Option<usize> {
        self.block_links().links[index].close.map(|found| found as usize)
    }

    fn block_links(&self) -> &BlockLinks {
        self.block_links.get_or_init(|| BlockLinks::new(self))
    }
}
