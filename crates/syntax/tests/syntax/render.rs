//! Renders ASTs as short text. Operations are bracketed, builtins are in `<>`, and errors in `!!`.

use mmbasic_syntax::Program;
use mmbasic_syntax::ast::*;

use crate::support::KEYWORD_TABLE;

pub fn render_program(program: &Program) -> String {
    let render_item = |index| match &*program.parse_statement(index) {
        Ok(parsed) => render_stmt(parsed),
        Err(syntax_error) => render_error(syntax_error),
    };
    (0..program.len()).map(render_item).collect::<Vec<_>>().join(" | ")
}

pub fn render_expr(value: &Expr) -> String {
    match &value.kind {
        ExprKind::Integer(number) => number.to_string(),
        ExprKind::Float(number) => format!("{number:?}"),
        ExprKind::String(bytes) => format!("\"{}\"", bytes.escape_ascii()),
        ExprKind::Reference(target) => render_reference(target),
        ExprKind::Builtin(call) => render_builtin(call),
        ExprKind::Prefix(prefix, operand) => format!("({prefix:?} {})", render_expr(operand)),
        ExprKind::Binary(op, left, right) => {
            format!("({} {op:?} {})", render_expr(left), render_expr(right))
        }
        ExprKind::Bracketed(inner) => format!("[{}]", render_expr(inner)),
        ExprKind::MissingOperand => "_".to_owned(),
        ExprKind::Invalid(invalid) => {
            render_optional("", &invalid.evaluated, render_expr) + &render_error(&invalid.error)
        }
    }
}

fn render_error(syntax_error: &SyntaxError) -> String {
    format!("!{}!", syntax_error.message)
}

fn render_list<T>(items: &[T], render_item: impl Fn(&T) -> String) -> String {
    items.iter().map(render_item).collect::<Vec<_>>().join(", ")
}

fn render_optional<T>(label: &str, item: &Option<T>, render_item: impl Fn(&T) -> String) -> String {
    item.as_ref().map_or_else(String::new, |item| format!("{label}{}", render_item(item)))
}

fn render_name(name: &Name) -> String {
    let suffix = match name.suffix {
        Some(Type::Float) => "!",
        Some(Type::Integer) => "%",
        Some(Type::String) => "$",
        None => "",
    };
    format!("{}{suffix}", name.text)
}

fn render_reference(target: &Reference) -> String {
    let subscripts = render_optional("", &target.arguments, |items| {
        format!("({})", render_list(items, render_argument))
    });
    render_name(&target.name)
        + &subscripts
        + &render_optional(".", &target.member, |member| render_reference(member))
}

fn render_argument(item: &Argument) -> String {
    let value = match &item.value {
        ArgumentValue::Omitted => "_".to_owned(),
        ArgumentValue::Expr(value) => render_expr(value),
        ArgumentValue::Unparsed(_) => format!("`{}`", item.text.escape_ascii()),
    };
    if item.hash { format!("#{value}") } else { value }
}

fn render_builtin(call: &BuiltinCall) -> String {
    format!(
        "<{}: {}>",
        KEYWORD_TABLE.signature(call.id).keyword(),
        render_list(&call.arguments, render_argument)
    )
}

fn render_target(target: &Target) -> String {
    match target {
        Target::Label(label) => format!("label {}", render_name(label)),
        Target::Computed(value) => render_expr(value),
    }
}

fn render_type_name(word: &TypeName) -> String {
    match word {
        TypeName::Basic(basic) => format!("{basic:?}"),
        TypeName::Structure(structure) => render_name(structure),
    }
}

pub fn render_declaration(item: &Declaration) -> String {
    let bounds = Some(&item.bounds).filter(|bounds| !bounds.is_empty());
    render_name(&item.name)
        + &render_optional("", &bounds, |bounds| format!("({})", render_list(bounds, render_expr)))
        + &render_optional(" length ", &item.length, render_expr)
        + &render_optional(" as ", &item.type_name, render_type_name)
        + &render_optional(" = ", &item.initial, |initial| match initial {
            Initial::One(value) => render_expr(value),
            Initial::List(values) => format!("{{{}}}", render_list(values, render_expr)),
        })
}

fn render_header(header: &Header) -> String {
    let parameters = render_list(&header.parameters, |parameter| {
        let passing = Some(parameter.passing).filter(|passing| *passing != Passing::Automatic);
        render_name(&parameter.name)
            + if parameter.is_array { "()" } else { "" }
            + &render_optional(" as ", &parameter.type_name, render_type_name)
            + &render_optional(" ", &passing, |passing| format!("{passing:?}"))
    });
    format!(
        "{}({parameters}){}",
        render_name(&header.name),
        render_optional(" as ", &header.result, render_type_name)
    )
}

fn render_loop_test(test: &LoopTest) -> String {
    match test {
        LoopTest::While(value) => format!("while {}", render_expr(value)),
        LoopTest::Until(value) => format!("until {}", render_expr(value)),
    }
}

fn render_case_item(item: &CaseItem) -> String {
    match item {
        CaseItem::Value(value) => render_expr(value),
        CaseItem::Range(low, high) => format!("{} to {}", render_expr(low), render_expr(high)),
        CaseItem::Is(operations) => {
            let render = |(op, value): &(Operator, Expr)| format!("{op:?} {}", render_expr(value));
            operations.iter().map(render).collect::<Vec<_>>().join(" ")
        }
    }
}

fn render_print_item(item: &PrintItem) -> String {
    match item {
        PrintItem::Value(value) => render_expr(value),
        separator => format!("{separator:?}"),
    }
}

fn render_stmt(ast: &Stmt) -> String {
    match ast {
        Stmt::Assign { target, value } => {
            format!("{} = {}", render_reference(target), render_expr(value))
        }
        Stmt::Increment { target, amount } => {
            format!(
                "Inc {}{}",
                render_reference(target),
                render_optional(", ", amount, render_expr)
            )
        }
        Stmt::Declare { storage, items } => {
            format!("{storage:?} {}", render_list(items, render_declaration))
        }
        Stmt::Const(items) => {
            format!(
                "Const {}",
                render_list(items, |(n, value)| format!(
                    "{} = {}",
                    render_name(n),
                    render_expr(value)
                ))
            )
        }
        Stmt::Erase(names) => format!("Erase {}", render_list(names, render_name)),
        Stmt::If(value) => format!("If {}", render_expr(value)),
        Stmt::ElseIf(value) => format!("ElseIf {}", render_expr(value)),
        Stmt::Select(value) => format!("Select {}", render_expr(value)),
        Stmt::Execute(value) => format!("Execute {}", render_expr(value)),
        Stmt::Case(items) => format!("Case {}", render_list(items, render_case_item)),
        Stmt::For { counter, start, limit, step } => {
            let step = render_optional(" step ", step, render_expr);
            format!(
                "For {} = {} to {}{step}",
                render_reference(counter),
                render_expr(start),
                render_expr(limit)
            )
        }
        Stmt::Next(counters) => format!("Next({})", render_list(counters, render_reference)),
        Stmt::Do(test) => format!("Do{}", render_optional(" ", test, render_loop_test)),
        Stmt::Loop(test) => format!("Loop{}", render_optional(" ", test, render_loop_test)),
        Stmt::Goto(location) => format!("Goto {}", render_target(location)),
        Stmt::Gosub(location) => format!("Gosub {}", render_target(location)),
        Stmt::On { selector, gosub, targets } => {
            format!(
                "On {} gosub={gosub} {}",
                render_expr(selector),
                render_list(targets, render_target)
            )
        }
        Stmt::Sub(first) => format!("Sub {}", render_header(first)),
        Stmt::Function(first) => format!("Function {}", render_header(first)),
        Stmt::CallSub { name: sub, arguments } => {
            format!("call {}({})", render_name(sub), render_list(arguments, render_argument))
        }
        Stmt::CallByName { name, arguments } => {
            format!("Call {}({})", render_expr(name), render_list(arguments, render_argument))
        }
        Stmt::Data(items) => {
            format!(
                "Data {}",
                render_list(items, |item| String::from_utf8_lossy(&item.text).into())
            )
        }
        Stmt::Read(targets) => format!("Read {}", render_list(targets, render_reference)),
        Stmt::Restore(location) => {
            format!("Restore{}", render_optional(" ", location, render_target))
        }
        Stmt::Print { file, items } => {
            format!(
                "Print{} {}",
                render_optional(" #", file, render_expr),
                render_list(items, render_print_item)
            )
        }
        Stmt::Input { file, prompt, question, targets } => {
            let (file, prompt) = (
                render_optional(" #", file, render_expr),
                render_optional(" ", prompt, render_expr),
            );
            format!(
                "Input{file}{prompt} question={question} {}",
                render_list(targets, render_reference)
            )
        }
        Stmt::LineInput { file, prompt, target } => {
            let (file, prompt) = (
                render_optional(" #", file, render_expr),
                render_optional(" ", prompt, render_expr),
            );
            format!("LineInput{file}{prompt} {}", render_reference(target))
        }
        Stmt::Run { file, command_line } => {
            format!(
                "Run{} `{}`",
                render_optional(" ", file, render_expr),
                String::from_utf8_lossy(command_line)
            )
        }
        Stmt::InvalidExitDo(error) | Stmt::InvalidExitFor(error) => render_error(error),
        Stmt::Command(call) => render_builtin(call),
        Stmt::End(None) => "End".to_owned(),
        bare => format!("{bare:?}"),
    }
}
