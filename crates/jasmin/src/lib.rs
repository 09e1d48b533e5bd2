//! A Jasmin disassembler and assembler.
