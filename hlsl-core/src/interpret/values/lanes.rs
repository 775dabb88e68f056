//! Sets of lanes, and which of them run.

use std::rc::Rc;

/// Lane numbers in ascending order.
pub type Lanes = Rc<[usize]>;

/// Why a lane does or does not run the next statement.
#[derive(Clone, Copy, Debug)]
pub enum State {
    /// It runs, or waits only for the other side of a branch.
    Running,
    Broken,
    Continued,
    Returned,
}

/// The mask under which a workgroup runs in step.
pub struct Mask {
    pub active: Lanes,
    states: Vec<State>,
}

impl Mask {
    /// A mask of `count` lanes, all active.
    pub fn full(count: usize) -> Self {
        Self { active: (0..count).collect(), states: vec![State::Running; count] }
    }

    /// The number of active lanes.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.active.len()
    }

    /// The number of lanes, active or not.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.states.len()
    }

    /// Whether every lane is active.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.width() == self.count()
    }

    /// Whether `lane` has not been parked. It may still wait for the other side of a branch.
    pub fn is_running(&self, lane: usize) -> bool {
        matches!(self.states[lane], State::Running)
    }

    /// Stops the active lanes until a [`resume`](Self::resume) from `state`.
    pub fn park(&mut self, state: State) {
        let states = self.states.as_mut_slice();
        let active = &*self.active;
        let mut at = 0;
        while at < active.len() {
            states[active[at]] = state;
            at += 1;
        }
        self.active = Rc::new([]);
    }

    /// Ends a construct that `entered` went into: those that it parked in `state` run again, with those that never stopped.
    pub fn resume(&mut self, entered: &Lanes, state: State) {
        if self.width() == entered.len() {
            return;
        }
        let states = self.states.as_mut_slice();
        let lanes = &**entered;
        let mut running = vec![0; lanes.len()];
        let slots = running.as_mut_slice();
        let mut count = 0;
        let mut at = 0;
        while at < lanes.len() {
            let lane = lanes[at];
            if states[lane] as u8 == state as u8 || matches!(states[lane], State::Running) {
                states[lane] = State::Running;
                slots[count] = lane;
                count += 1;
            }
            at += 1;
        }
        self.active = if count == lanes.len() { entered.clone() } else { slots[..count].into() };
    }
}

/// The lanes whose entry of `conditions` is `wanted`.
pub fn filter(lanes: &Lanes, conditions: &[u64], wanted: bool) -> Lanes {
    let all = &**lanes;
    let mut kept = vec![0; all.len()];
    let slots = kept.as_mut_slice();
    let mut count = 0;
    let mut at = 0;
    while at < all.len() {
        if (conditions[at] != 0) == wanted {
            slots[count] = all[at];
            count += 1;
        }
        at += 1;
    }
    if count == all.len() { lanes.clone() } else { slots[..count].into() }
}

/// Where each lane of `part` is in `whole`.
pub fn positions(whole: &[usize], part: &[usize]) -> Vec<usize> {
    let mut found = vec![0; part.len()];
    let slots = found.as_mut_slice();
    let mut at = 0;
    let mut index = 0;
    while index < part.len() {
        if whole[at] == part[index] {
            slots[index] = at;
            index += 1;
        }
        at += 1;
    }
    found
}
