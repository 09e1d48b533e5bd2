//! Reads the tables that operands refer to: `.const` and `.bootstrap`.

use cortado_classfile::attribute::BootstrapMethod;
use cortado_classfile::{Constant, Kind};

use super::Parser;
use super::lexer::TokenKind;
use crate::error::Result;
use crate::syntax::Expected;

impl Parser<'_> {
    /// Reads every `.const` and the name of every `.bootstrap`, so that both can come after their uses.
    pub(super) fn read_ahead(&mut self) -> Result<()> {
        let start = self.input;
        for line in start.lines_starting_with(".const") {
            self.input = line;
            self.pool_entry()?;
        }
        for mut line in start.lines_starting_with(".bootstrap") {
            line.advance();
            let name = line.word();
            line.expect_kind(TokenKind::Word, "a name for the bootstrap method")?;
            let position =
                u16::try_from(self.bootstrap_names.len()).map_err(|_| line.fault("too many bootstrap methods"))?;
            if self.bootstrap_names.insert(name, position).is_some() {
                return Err(line.fault("another bootstrap method has this name"));
            }
        }
        self.input = start;
        Ok(())
    }

    pub(super) fn bootstrap(&mut self) -> Result<BootstrapMethod> {
        self.input.advance();
        let mut method = BootstrapMethod { handle: self.handle()?, arguments: Vec::new() };
        while self.input.next_line_of("bootstrap")? {
            method.arguments.push(self.loadable(Expected::Anything)?);
        }
        Ok(method)
    }

    fn pool_entry(&mut self) -> Result<()> {
        self.input.advance();
        let next = self.class.pool.count();
        if self.entry_ref()? != next {
            return Err(self.input.fault(format_args!("constants are listed in order, and the next is #{next}")));
        }
        self.input.expect_kind(TokenKind::Equals, "`=`")?;
        let text;
        let constant = if self.input.eat("Utf8") {
            text =
                if self.input.eat("bytes") { self.input.hex_bytes()?.into() } else { self.input.text("a string")? };
            Constant::Utf8(&text)
        } else {
            self.entry_without_text()?
        };
        self.class.pool.push(constant).map_err(|error| self.input.fault(error))?;
        self.input.end_line()
    }

    fn entry_without_text(&mut self) -> Result<Constant<'static>> {
        const BOOTSTRAP: &str = "the position of a bootstrap method";
        let start = self.input;
        self.input.advance();
        Ok(match start.word() {
            "Integer" => self.number(Expected::Value(Kind::Int))?,
            "Float" => self.number(Expected::Value(Kind::Float))?,
            "Long" => self.number(Expected::Value(Kind::Long))?,
            "Double" => self.number(Expected::Value(Kind::Double))?,
            "Class" => Constant::Class(self.entry_ref()?),
            "String" => Constant::String(self.entry_ref()?),
            "MethodType" => Constant::MethodType(self.entry_ref()?),
            "Module" => Constant::Module(self.entry_ref()?),
            "Package" => Constant::Package(self.entry_ref()?),
            "Fieldref" => Constant::Fieldref(self.entry_ref()?, self.entry_ref()?),
            "Methodref" => Constant::Methodref(self.entry_ref()?, self.entry_ref()?),
            "InterfaceMethodref" => Constant::InterfaceMethodref(self.entry_ref()?, self.entry_ref()?),
            "NameAndType" => Constant::NameAndType(self.entry_ref()?, self.entry_ref()?),
            "MethodHandle" => {
                Constant::MethodHandle(self.input.integer("the number of a kind of handle")?, self.entry_ref()?)
            }
            "Dynamic" => Constant::Dynamic(self.input.integer(BOOTSTRAP)?, self.entry_ref()?),
            "InvokeDynamic" => Constant::InvokeDynamic(self.input.integer(BOOTSTRAP)?, self.entry_ref()?),
            _ => return Err(start.expected("a kind of constant, such as `Utf8` or `Class`")),
        })
    }

    fn entry_ref(&mut self) -> Result<u16> {
        self.input.index().ok_or_else(|| self.input.expected("an index such as `#1`"))
    }
}
