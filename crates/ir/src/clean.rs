//! Dead-code elimination and compaction. It runs after every change, so passes need only mark what they replace.

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::{Block, BlockData, Cfg, Exit, ExitKind, Function, Inst, Op, Value};

impl Function {
    /// Resolves aliases; removes unreachable blocks, `Try`s whose bodies cannot throw, redundant block parameters and
    /// dead instructions; merges straight-line blocks; and numbers the blocks in reverse postorder.
    pub fn clean(&mut self) {
        self.clean_with(Op::has_effect);
    }

    /// Like [`Function::clean`], but `must_stay` decides which operations have side effects.
    pub fn clean_with(&mut self, must_stay: impl Fn(Op) -> bool) {
        self.drop_idle_tries();
        let cfg = Cfg::new(self);
        self.replace_trivial_params(&cfg);
        let live = self.live_values(&cfg, must_stay);
        let order = self.join_blocks(&cfg);
        self.compact(&order, &live);
    }

    fn drop_idle_tries(&mut self) {
        for block in self.blocks.keys() {
            let exit = &self[block].exit;
            if exit.kind == ExitKind::Try && !self.may_throw(exit.edges[0].target) {
                self.blocks[block].exit = Exit::jump(exit.edges[0].target);
            }
        }
    }

    /// Replaces each block parameter whose arguments are all one value or the parameter itself. In a reducible function
    /// that leaves no redundant one (Aycock and Horspool, "Simple Generation of Static Single-Assignment Form", 2000).
    fn replace_trivial_params(&mut self, cfg: &Cfg) {
        let mut blocks: Vec<Block> =
            cfg.order[1..].iter().copied().filter(|&block| !self[block].params.is_empty()).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &blocks {
                for index in 0..self[block].params.len() {
                    let param = self[block].params[index];
                    if self[param].op == Op::Param
                        && let Some(source) = self.only_source(cfg, block, index)
                    {
                        self.replace(param, source);
                        changed = true;
                    }
                }
            }
            // Alternate the direction: a sequence of merges resolves forwards, but nested loops from the inside out.
            blocks.reverse();
            if changed {
                self.shorten_aliases();
            }
        }
    }

    /// Compresses the paths of aliases, since nested loops leave chains as long as they are deep.
    fn shorten_aliases(&mut self) {
        for mut value in self.values.keys() {
            let end = self.resolve(value);
            while value != end {
                value = std::mem::replace(&mut self.values[value].args[0], end);
            }
        }
    }

    fn only_source(&self, cfg: &Cfg, block: Block, index: usize) -> Option<Value> {
        let param = self[block].params[index];
        let mut sources = self.incoming(cfg, block, index).filter(|&source| source != param);
        let first = sources.next()?;
        sources.all(|source| source == first).then_some(first)
    }

    /// The arguments that the edges into `block` pass for its parameter `index`.
    pub fn incoming<'a>(&'a self, cfg: &'a Cfg, block: Block, index: usize) -> impl Iterator<Item = Value> + 'a {
        cfg.edges_into(block).map(move |(from, edge)| self.resolve(self[from].exit.edges[edge].args[index]))
    }

    fn live_values(&self, cfg: &Cfg, must_stay: impl Fn(Op) -> bool) -> Vec<bool> {
        let mut live = vec![false; self.values.len()];
        let mut places: SecondaryMap<Value, Option<(Block, u32)>> = SecondaryMap::with_capacity(live.len());
        let mut work: Vec<Value> = self.params().to_vec();
        for &block in &cfg.order {
            let data = &self[block];
            data.params.iter().zip(0..).for_each(|(&param, index)| places[param] = Some((block, index)));
            work.extend(data.insts.iter().filter(|&&value| must_stay(self[value].op)));
            work.extend(data.exit.arg);
        }
        while let Some(value) = work.pop() {
            let value = self.resolve(value);
            if std::mem::replace(&mut live[value.index()], true) {
                continue;
            }
            work.extend_from_slice(&self[value].args);
            if let Some((block, index)) = places[value] {
                work.extend(self.incoming(cfg, block, index as usize));
            }
        }
        live
    }

    /// Merges each block into its only predecessor where possible, and returns the blocks that remain.
    fn join_blocks(&mut self, cfg: &Cfg) -> Vec<Block> {
        let mut absorbed = vec![false; self.blocks.len()];
        let mut order = Vec::with_capacity(cfg.order.len());
        for &block in &cfg.order {
            if absorbed[block.index()] {
                continue;
            }
            order.push(block);
            while let Some(next) = self.absorbable(cfg, block) {
                absorbed[next.index()] = true;
                let BlockData { insts, exit, .. } = std::mem::take(&mut self.blocks[next]);
                self.blocks[block].insts.extend(insts);
                self.blocks[block].exit = exit;
            }
        }
        order
    }

    fn absorbable(&self, cfg: &Cfg, block: Block) -> Option<Block> {
        let exit = &self[block].exit;
        let next = exit.edges.first()?.target;
        match (&exit.kind, cfg.landing(block)) {
            (ExitKind::Jump, _) if cfg.predecessors(next).len() > 1 => None,
            (ExitKind::Jump, None) => Some(next),
            (ExitKind::Jump, Some(_)) => (!self.may_throw(next)).then_some(next),
            // Two bodies with one landing can merge: it has no parameters, so it cannot tell which of them threw.
            (ExitKind::Try, Some(landing)) if exit.edges[1].target == landing => Some(next),
            _ => None,
        }
    }

    fn compact(&mut self, order: &[Block], live: &[bool]) {
        let ranks = live.iter().scan(0, |rank, &is_live| Some(std::mem::replace(rank, *rank + u32::from(is_live))));
        let mut renamed: Vec<Value> = ranks.map(Value::from_u32).collect();
        for value in self.values.keys().filter(|value| !live[value.index()]) {
            renamed[value.index()] = renamed[self.resolve(value).index()];
        }
        let rename = |value: &mut Value| *value = renamed[value.index()];
        let mut values: Vec<Inst> = std::mem::take(&mut self.values).into();
        let mut is_live = live.iter();
        values.retain(|_| is_live.next() == Some(&true));
        values.iter_mut().for_each(|inst| inst.args.iter_mut().for_each(rename));
        self.values = values.into();
        self.constants.retain(|_, value| live[value.index()]);
        self.constants.values_mut().for_each(rename);
        let names = std::mem::take(&mut self.names).into_iter().filter(|(value, _)| live[value.index()]);
        self.names = names.map(|(value, name)| (renamed[value.index()], name)).collect();

        let mut places = vec![Block::ENTRY; self.blocks.len()];
        order.iter().enumerate().for_each(|(index, block)| places[block.index()] = Block::new(index));
        for &block in order {
            let mut exit = std::mem::take(&mut self.blocks[block].exit);
            for edge in &mut exit.edges {
                let mut params = self[edge.target].params.iter();
                edge.args.retain(|_| params.next().is_some_and(|param| live[param.index()]));
                edge.target = places[edge.target.index()];
            }
            exit.uses_mut().for_each(rename);
            self.blocks[block].exit = exit;
        }
        let blocks = order.iter().map(|&block| {
            let mut data = std::mem::take(&mut self.blocks[block]);
            data.params.retain(|param| live[param.index()]);
            data.insts.retain(|value| live[value.index()]);
            data.params.iter_mut().chain(&mut data.insts).for_each(rename);
            data
        });
        self.blocks = blocks.collect();
    }
}
