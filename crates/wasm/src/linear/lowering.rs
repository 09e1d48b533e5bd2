//! What the lowering of each function reads.

use cortado_ir::{Program, Type};

use super::effects::Effects;
use super::image::Image;
use super::layout::Layout;
use super::runtime::Runtime;
use crate::options::Options;
use crate::survey::Survey;

#[derive(Clone, Copy)]
pub struct Lowering<'a> {
    pub program: &'a Program,
    pub survey: &'a Survey,
    pub layout: &'a Layout,
    pub image: &'a Image,
    pub runtime: &'a Runtime,
    pub effects: &'a Effects,
    pub options: Options,
}

/// The type that a value has once references are addresses.
pub fn erased(ty: Type) -> Type {
    if matches!(ty, Type::Null | Type::Ref(_) | Type::Elements(_)) { Type::Int } else { ty }
}
