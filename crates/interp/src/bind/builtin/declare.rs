//! The [`Builtin`] record, and the macro that generates it from a Rust function.
//!
//! The function's signature and doc comment are the only source of the record, so the binder, the
//! checker and the manual cannot disagree about a builtin.

use std::ops::RangeInclusive;

use mmbasic_syntax::Signature;

use super::params::count_arguments;
use super::{Arguments, Documentation, Parameter, Surplus};
use crate::bind::BindResult;
use crate::nodes::BoundExpr;

/// A property of a builtin that affects how the binder optimises a call or estimates its cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    /// The firmware looks the first argument up to select an overload, and then evaluates it.
    LooksUpFirstArgument,
    /// An idle loop may sleep between two calls: the result depends only on the arguments, or
    /// changes with input or time too slowly to be missed.
    Pollable,
    /// The builtin returns the time, so an idle loop may sleep unless it waits for an exact value.
    ReadsTimer,
    /// The builtin removes the next key from the input queue.
    ReadsKey,
    /// The builtin returns its one argument converted to upper or lower case.
    ConvertsCase,
}

/// The syntax, documentation and binding function of one builtin.
#[derive(Clone, Copy)]
pub struct Builtin {
    pub signature: Signature,
    pub doc: Documentation,
    /// The heading of the manual section that lists the builtin.
    pub section: &'static str,
    /// The parameters of the Rust function. `None` if it binds its own arguments.
    pub typed_parameters: Option<&'static [Parameter]>,
    /// The list in each `#[parameters]` attribute.
    pub annotated_parameters: &'static [&'static [Parameter]],
    /// The predicate in the `#[keywords]` attribute, if there is one.
    pub keyword_predicate: Option<fn(&str) -> bool>,
    pub properties: &'static [Property],
    /// The firmware's message for a call with too few arguments.
    pub missing_message: &'static str,
    /// The value in the `#[surplus_arguments]` attribute, if there is one.
    pub annotated_surplus: Option<Surplus>,
    /// Binds a call whose argument count has been validated.
    pub binder: fn(&mut Arguments) -> BindResult<BoundExpr>,
}

impl Builtin {
    /// Returns the name used in reports, such as `ABS`, `PAGE COPY` or `PEEK(BYTE)`.
    pub fn name(&self) -> String {
        match self.signature.keyword().trim_end_matches('(') {
            keyword if keyword.contains('(') => format!("{keyword})"),
            keyword => keyword.to_owned(),
        }
    }

    /// Returns the parameters of each overload, in argument order. Most builtins have one overload.
    /// The value of an assignment is its first parameter.
    pub fn overloads(&self) -> &[&'static [Parameter]] {
        match self.annotated_parameters {
            [] => self.typed_parameters.as_slice(),
            annotated => annotated,
        }
    }

    /// Returns the valid numbers of arguments. The value of an assignment counts as one.
    pub fn argument_counts(&self) -> RangeInclusive<usize> {
        let counts = self.overloads().iter().map(|parameters| count_arguments(parameters));
        let union = counts.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()));
        union.expect("a builtin that binds its own arguments has a #[parameters] attribute")
    }

    /// Returns whether the builtin reads the source text of the argument at `index`, or `None` if
    /// the Rust function has no typed parameters. An ignored argument counts as source text.
    pub fn reads_source_text(&self, index: usize) -> Option<bool> {
        if index >= *self.argument_counts().end() && !matches!(self.surplus(), Surplus::Rejected(_))
        {
            return Some(true);
        }
        let parameters = self.typed_parameters?;
        parameters
            .get(index)
            .or(parameters.last())
            .map(|parameter| parameter.ty.kind.reads_source_text())
    }

    /// Returns whether `word`, as the argument at `index`, may be a keyword such as `RED` or a
    /// handler, rather than a variable.
    pub fn accepts_keyword(&self, index: usize, word: &str) -> bool {
        self.reads_source_text(index) == Some(true)
            || self.keyword_predicate.is_some_and(|is_keyword| is_keyword(word))
    }

    pub(crate) fn has_property(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }

    /// Returns whether the Rust function has a fixed list of two or more parameters. The firmware
    /// splits the argument list of such a function even if a call has one argument.
    pub(crate) fn has_parameter_list(&self) -> bool {
        self.typed_parameters
            .is_some_and(|list| (2..usize::MAX).contains(count_arguments(list).end()))
    }

    /// Validates the argument count and binds the call.
    pub(crate) fn bind(&self, mut arguments: Arguments) -> BindResult<BoundExpr> {
        arguments.remaining = self.split_arguments(arguments.remaining).0;
        let counts = self.typed_parameters.map_or_else(|| self.argument_counts(), count_arguments);
        arguments.check_count(counts)?;
        (self.binder)(&mut arguments)
    }
}

/// Defines the given functions, and a `register` function that appends their [`Builtin`] records to
/// a table. `SECTION` must be in scope. The `bind::builtin` module describes the syntax.
#[macro_export]
macro_rules! builtins {
    ($(#![missing_arguments($default_message:literal)])? $(
        $(#[doc = $doc:literal])+
        #[$(command $command:tt)? $(function $function:tt)? $(assignment $assignment:tt)?]
        $(#[missing_arguments($missing_message:literal)])?
        $(#[surplus_arguments($surplus:ident $(($surplus_message:literal))?)])?
        $(#[availability($availability:ident)])?
        $(#[properties($($property:ident),+)])?
        $(#[parameters $annotated:tt])*
        $(#[keywords($is_keyword:expr)])?
        fn $name:ident $params:tt $(-> $output:ty)? $body:block
    )*) => {
        $(
            #[inline]
            #[allow(clippy::too_many_arguments, reason = "they are the BASIC arguments")]
            fn $name $params $(-> $output)? $body
        )*

        pub fn register(table: &mut Vec<$crate::builtin::Builtin>) {
            const MISSING_MESSAGE: &str = [$($default_message,)? "Syntax"][0];
            static BUILTINS: &[$crate::builtin::Builtin] = &[$($crate::builtin::Builtin {
                signature: ::mmbasic_syntax::Signature {
                    form: builtins!(@form $(Command $command)? $(Function $function)? $(Assignment $assignment)?),
                    availability: [$(::mmbasic_syntax::Availability::$availability,)? ::mmbasic_syntax::Availability::Firmware5][0],
                    syntax: builtins!(@syntax $($command)? $($function)? $($assignment)?),
                },
                doc: $crate::builtin::Documentation(concat!($($doc, "\n"),+)),
                section: SECTION,
                typed_parameters: builtins!(@parameters $params),
                annotated_parameters: &[$(builtins!(@parameters $annotated).unwrap()),*],
                keyword_predicate: [$(Some($is_keyword as fn(&str) -> bool),)? None][0],
                properties: &[$($($crate::builtin::Property::$property),+)?],
                missing_message: [$($missing_message,)? MISSING_MESSAGE][0],
                annotated_surplus: [$(Some($crate::builtin::Surplus::$surplus $(($surplus_message))?),)? None][0],
                binder: builtins!(@binder $name $params),
            }),*];
            table.extend(BUILTINS);
        }
    };

    (@form $form:ident $syntax:tt) => { ::mmbasic_syntax::Form::$form };
    (@syntax ($($line:literal),+ $(,)?)) => { &[$($line),+] };

    (@parameters ($arguments:ident: &mut Arguments)) => { None };
    (@parameters ($vm:ident: &mut Vm $(, $($rest:tt)*)?)) => { builtins!(@parameters ($($($rest)*)?)) };
    (@parameters ($($param:ident: $type:ty),* $(,)?)) => {
        Some::<&[_]>(&[$($crate::builtin::Parameter::new(
            stringify!($param),
            <$type as $crate::builtin::params::Param>::TYPE,
        )),*])
    };

    (@evaluate $vm:ident $($param:ident: $type:ty),*) => {
        $(let $param = ($crate::builtin::Evaluate::<$type>::eval(&$param, $vm)?, &$param);)*
        $(let $param = $crate::builtin::params::Param::reload($param.0, $param.1, $vm);)*
    };

    (@binder $name:ident ($arguments:ident: &mut Arguments)) => { $name };
    (@binder $name:ident ($vm:ident: &mut Vm $(, $param:ident: $type:ty)* $(,)?)) => {
        |arguments| {
            $(let $param = arguments.bind_parameter::<$type>()?;)*
            $(let $param = arguments.finish_parameter::<$type>($param);)*
            let call_site = arguments.call_site();
            Ok($crate::builtin::output::build_call(arguments.span, move |vm| {
                builtins!(@evaluate vm $($param: $type),*);
                vm.set_call_site(call_site);
                let output = self::$name(vm, $($param),*);
                vm.charge_any_drawing();
                Ok(output)
            }))
        }
    };
    (@binder $name:ident ($($param:ident: $type:ty),* $(,)?)) => {
        |arguments| {
            $(let $param = arguments.bind_parameter::<$type>()?;)*
            $(let $param = arguments.finish_parameter::<$type>($param);)*
            Ok($crate::builtin::output::build_call(arguments.span, move |_vm| {
                builtins!(@evaluate _vm $($param: $type),*);
                Ok($name($($param),*))
            }))
        }
    };
}
