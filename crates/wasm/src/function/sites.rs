//! Chains the *sites* of a resumable function: the calls at which its thread may be suspended.
//!
//! While a frame is being saved or restored, control skips from each site to the next, and the runtime counts them. To
//! save, a function skips from the site that has suspended to the last, and stores its locals there. To restore, it
//! loads them on entry, and skips until the count runs out. So a site needs no number and no code for its live values,
//! and all sites look alike to gzip.
//!
//! The chain enters a loop through its header, so loops stay reducible, and those without a site do not change. Its
//! edges are added only once the locals have been allocated, since no value travels along them.

use cortado_ir::{Binary, Block, Cfg, Exit, Function, Loops, MethodId, Op, Program, Threads, Type, Unary, Value};

use crate::code::Symbol;
use crate::context::Context;

/// A function that can save its frame and resume from it.
pub struct Chain<'a> {
    pub threads: &'a Threads,
    /// The method's number.
    pub number: u32,
    /// In the order in which control skips through them. The first is the entry, and the last is a site.
    pub links: Vec<Link>,
    /// With the linear heap, the top of the root stack on entry and the addresses that come from it. They are not
    /// saved, because the frame may be restored at another address.
    pub root_addresses: Vec<Value>,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub kind: LinkKind,
    /// The block that the previous link skips to. It has no code, and jumps on.
    pub target: Block,
    /// The block after that, or the body of its `Try`. It starts with the test whether to skip.
    pub tested: Block,
}

#[derive(Clone, Copy)]
pub enum LinkKind {
    Entry,
    Loop,
    /// The place after this call.
    Site(Value),
}

impl<'a> Chain<'a> {
    /// Splits the blocks of a function at its links. `None` if it has no sites.
    pub fn cut<S: Symbol>(context: Context<'a, S>, method: MethodId, function: &mut Function) -> Option<Self> {
        let threads = context.program.threads.as_ref()?;
        let number = *threads.resumable.get(&method)?;
        let sites = cut_sites(context.program, threads, function);
        if sites.is_empty() {
            return None;
        }
        let mut links = add_loops(function, sites);
        let entry = cut_at_start(function, Block::ENTRY, LinkKind::Entry);
        links.insert(0, entry);
        let root_addresses = if context.options.is_linear { hoist_root_addresses(function, entry) } else { Vec::new() };
        Some(Chain { threads, number, links, root_addresses })
    }

    /// Each site's link and call.
    pub fn sites(&self) -> impl Iterator<Item = (Link, Value)> {
        self.links
            .iter()
            .filter_map(|&link| if let LinkKind::Site(call) = link.kind { Some((link, call)) } else { None })
    }

    /// Gives the jump of each link a second edge, to the next link.
    pub fn connect(&self, function: &mut Function) {
        for pair in self.links.windows(2) {
            function.blocks[pair[0].target].exit.edges.push(pair[1].target.into());
        }
    }
}

fn cut_sites(program: &Program, threads: &Threads, function: &mut Function) -> Vec<Link> {
    let cfg = Cfg::new(function);
    let mut calls = Vec::new();
    for &block in &cfg.order {
        let has_tail_call = cfg.landing(block).is_none() && program.ends_in_tail_call(function, block);
        let insts = &function[block].insts[..function[block].insts.len() - usize::from(has_tail_call)];
        let suspends = |op: Op| op.is_call() && program.callee(op).is_some_and(|it| threads.suspending.contains(&it));
        calls.extend((0..insts.len()).filter(|&index| suspends(function[insts[index]].op)).map(|index| (block, index)));
    }
    // From the last to the first, so that no split moves a call that is still to come.
    let cut = |(block, index): (Block, usize)| {
        let (call, rest, target) =
            (function[block].insts[index], function.split(block, index + 1), function.add_block());
        function.blocks[block].exit = Exit::jump(target);
        function.blocks[target].exit = Exit::jump(rest);
        let tested = cfg.landing(block).map_or(rest, |landing| function.guard(rest, landing));
        Link { kind: LinkKind::Site(call), target, tested }
    };
    calls.into_iter().rev().map(cut).collect()
}

/// Adds a link for each loop around a site. Sorts the links in reverse postorder, with those of a loop together.
fn add_loops(function: &mut Function, mut links: Vec<Link>) -> Vec<Link> {
    let cfg = Cfg::new(function);
    let loops = Loops::new(&cfg);
    let mut headers: Vec<Block> = links.iter().flat_map(|site| loops.around(site.target)).collect();
    headers.sort_unstable();
    headers.dedup();
    links.extend(headers.into_iter().map(|header| cut_at_start(function, header, LinkKind::Loop)));
    links.sort_by_cached_key(|link| {
        let own = matches!(link.kind, LinkKind::Site(_)).then_some(link.target);
        let mut ranks: Vec<u32> = own.into_iter().chain(loops.around(link.target)).map(|it| cfg.rank(it)).collect();
        ranks.reverse();
        ranks
    });
    links
}

fn cut_at_start(function: &mut Function, target: Block, kind: LinkKind) -> Link {
    let tested = function.split(target, 0);
    function.blocks[target].exit = Exit::jump(tested);
    Link { kind, target, tested }
}

/// Moves the code that computes the frame's addresses on the root stack before the entry's test. The top of that stack
/// is the last parameter, which may have been widened.
fn hoist_root_addresses(function: &mut Function, entry: Link) -> Vec<Value> {
    let mut addresses = Vec::from_iter(function.params().last().copied());
    for value in std::mem::take(&mut function.blocks[entry.tested].insts) {
        let inst = &function[value];
        let is_address = matches!(inst.op, Op::Unary(Unary::Convert) | Op::Binary(Binary::Sub))
            && inst.ty == Type::Int
            && addresses.contains(&inst.args[0]);
        addresses.extend(is_address.then_some(value));
        function.blocks[if is_address { entry.target } else { entry.tested }].insts.push(value);
    }
    addresses.retain(|&address| function[address].ty == Type::Int);
    addresses
}
