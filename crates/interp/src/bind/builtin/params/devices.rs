//! Parameters whose types are defined by the machine: pins, sprites, pages and text alignment.

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::pins::Pin;
use mmbasic_cmm2::video::{Alignment, PageId, SpriteId};

use super::{Arguments, FromParam, IntInRange, Param, ParameterKind, ParameterType};
use crate::bind::BindResult;
use crate::nodes::{Evaluate, Node};
use crate::value::StringView;

impl FromParam for Pin {
    type Source = i64;
    fn from_param(number: i64) -> mmbasic_cmm2::Result<Self> {
        Self::new(number)
    }
}

impl FromParam for SpriteId {
    type Source = i64;
    const TYPE: ParameterType = <IntInRange<1, 64> as Param>::TYPE;
    #[inline]
    fn from_param(number: i64) -> mmbasic_cmm2::Result<Self> {
        Self::new(number)
    }
}

/// The argument is a page number or the keyword FRAMEBUFFER.
impl Param for PageId {
    type Node = Node<Self>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::KeywordOrExpression);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        if arguments.remaining.first().is_some_and(|argument| &argument.text[..] == b"FRAMEBUFFER")
        {
            arguments.take_argument()?;
            return Ok(Node::new(|_| Ok(Self::Framebuffer)));
        }
        let number = i64::bind(arguments)?;
        Ok(Node::new(move |vm| number.eval(vm).map(Self::Number)))
    }
}

/// The argument is unquoted alignment letters, or else a string expression that evaluates to them.
impl Param for Alignment {
    type Node = Node<Self>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::KeywordOrExpression);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        let (text, span) = arguments
            .remaining
            .first()
            .map(|argument| (&argument.text[..], argument.span))
            .unwrap_or_default();
        let unquoted = text.strip_prefix(b"\"").and_then(|text| text.strip_suffix(b"\""));
        if let Some(alignment) = Self::parse(unquoted.unwrap_or(text)) {
            arguments.take_argument()?;
            return Ok(Node::new(move |_| Ok(alignment)));
        }
        let letters = StringView::bind(arguments)?;
        Ok(Node::new(move |vm| {
            let letters: StringView = letters.eval(vm)?;
            Self::parse(&letters.to_inline_string()).ok_or_else(|| {
                let hint = "use up to three letters, from LCR, TMB and NVIUD in that order";
                vm.raise(BasicError::new("Justification").with_hint(hint), span)
            })
        }))
    }
}
