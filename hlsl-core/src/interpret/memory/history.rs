//! Finds races: keeps, for each unit of a shared memory, the accesses that a later one could conflict with.

use super::clock::{Clock, Scope, Time};

/// What an access does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Read,
    Write,
    Atomic,
}

/// A line and the calls that led there, by number.
pub type SiteId = u16;

/// Who touched a unit, when and where.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// 0 for none.
    pub time: Time,
    pub site: SiteId,
    pub lane: u16,
}

const NONE: Access = Access { time: 0, site: 0, lane: 0 };

/// The earlier of two accesses that race.
#[derive(Clone, Copy, Debug)]
pub struct Conflict {
    pub access: Access,
    pub action: Action,
}

/// Each list is empty until the first access of its kind.
pub struct History {
    units: usize,
    scope: Scope,
    /// Whether other workgroups' writes can become visible in it.
    is_coherent: bool,
    /// The last write of each unit.
    writes: Vec<Access>,
    /// Two for each unit, of different invocations, since one of them may be the next writer.
    reads: Vec<Access>,
    atomics: Vec<Access>,
}

impl History {
    /// The history of a memory of so many units, which nothing has accessed yet.
    pub fn new(units: usize, scope: Scope, is_coherent: bool) -> Self {
        Self { units, scope, is_coherent, writes: Vec::new(), reads: Vec::new(), atomics: Vec::new() }
    }

    /// Records an access, unless it races with an earlier one.
    pub fn record(&mut self, unit: usize, action: Action, new: Access, clock: &Clock) -> Option<Conflict> {
        let writes = self.writes.as_slice();
        if unit < writes.len() && !self.precedes(writes[unit], Action::Write, new, clock) {
            return Some(Conflict { access: writes[unit], action: Action::Write });
        }
        if !matches!(action, Action::Read)
            && let Some(access) = self.unordered(&self.reads, unit, Action::Read, new, clock)
        {
            return Some(Conflict { access, action: Action::Read });
        }
        if !matches!(action, Action::Atomic)
            && let Some(access) = self.unordered(&self.atomics, unit, Action::Atomic, new, clock)
        {
            return Some(Conflict { access, action: Action::Atomic });
        }
        self.remember(unit, action, new, clock);
        None
    }

    #[inline(always)]
    fn unordered(&self, pairs: &[Access], unit: usize, action: Action, new: Access, clock: &Clock) -> Option<Access> {
        let mut slot = 2 * unit;
        while slot < pairs.len() && slot < 2 * unit + 2 {
            if !self.precedes(pairs[slot], action, new, clock) {
                return Some(pairs[slot]);
            }
            slot += 1;
        }
        None
    }

    fn remember(&mut self, unit: usize, action: Action, new: Access, clock: &Clock) {
        let (list, slots) = match action {
            Action::Write => (&mut self.writes, 1),
            Action::Read => (&mut self.reads, 2),
            Action::Atomic => (&mut self.atomics, 2),
        };
        if list.is_empty() {
            *list = [NONE].repeat(self.units * slots);
        }
        if slots == 1 {
            list.as_mut_slice()[unit] = new;
            return;
        }
        // Whatever races with an access of this batch that precedes the new one also races with the new one.
        let pairs = list.as_mut_slice();
        let mut slot = 2 * unit;
        while slot < 2 * unit + 2 {
            let old = pairs[slot];
            let is_read = matches!(action, Action::Read);
            let is_covered = old.time >= clock.start
                && (old.lane == new.lane || clock.orders(old.time, old.lane as usize, self.scope, is_read));
            if old.time == 0 || is_covered {
                pairs[slot] = new;
                return;
            }
            slot += 1;
        }
    }

    /// Whether `old`, which was an `action`, is sure to happen before `new`.
    #[inline(always)]
    fn precedes(&self, old: Access, action: Action, new: Access, clock: &Clock) -> bool {
        if old.time == 0 {
            true
        } else if old.time < clock.start {
            (self.is_coherent || !matches!(action, Action::Write)) && clock.hands_over(old.time)
        } else {
            old.lane == new.lane
                || clock.orders(old.time, old.lane as usize, self.scope, matches!(action, Action::Read))
        }
    }
}
