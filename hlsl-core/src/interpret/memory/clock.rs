//! What orders the accesses of different invocations: barriers within a workgroup, and atomics between workgroups.

/// A stretch between barriers. It grows throughout a run, from 1.
pub type Time = u32;

/// Who can see a memory, and so which barriers order it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Group,
    Device,
}

/// The invocations that run in step, for messages.
#[derive(Clone, Debug)]
pub enum Batch {
    /// One invocation, which a test or a caller has started.
    Call,
    Workgroup {
        id: [u32; 3],
        size: [u32; 3],
    },
    Vertices {
        first: u32,
    },
    Primitive {
        id: u32,
    },
    /// With the pixel of each lane.
    Pixels(Vec<[u32; 2]>),
}

impl Batch {
    /// For messages: "invocation 3 of workgroup (1, 0, 0)".
    pub fn describe(&self, lane: usize) -> String {
        match self {
            Self::Call => "the call".to_owned(),
            Self::Workgroup { id, size } => {
                let [x, y, z] = thread_id(*size, lane);
                let thread = if size[1..] == [1, 1] { x.to_string() } else { format!("({x}, {y}, {z})") };
                match id {
                    [0, 0, 0] => format!("invocation {thread}"),
                    [x, y, z] => format!("invocation {thread} of workgroup ({x}, {y}, {z})"),
                }
            }
            Self::Vertices { first } => format!("vertex {}", *first as usize + lane),
            Self::Primitive { id } => format!("primitive {id}"),
            Self::Pixels(pixels) => format!("pixel ({}, {})", pixels[lane][0], pixels[lane][1]),
        }
    }
}

/// The `SV_GroupThreadID` of a lane.
pub fn thread_id([width, height, _]: [u32; 3], lane: usize) -> [u32; 3] {
    let lane = lane as u32;
    [lane % width, lane / width % height, lane / (width * height)]
}

struct Started {
    batch: Batch,
    start: Time,
    /// Its accesses before this time were fenced, and then announced by an atomic operation.
    released: Time,
}

/// For each lane of the running batch, how far its writes to one [`Scope`] have come.
#[derive(Default)]
struct Fences {
    /// Its last memory barrier.
    passed: Vec<Time>,
    /// Its last memory barrier that the workgroup has waited for since.
    visible: Vec<Time>,
}

/// Batches run one after another, so one clock serves them all.
#[derive(Default)]
pub struct Clock {
    pub now: Time,
    /// When the running batch began.
    pub start: Time,
    /// The last barrier that the running batch waited at.
    synchronized: Time,
    fences: [Fences; 2],
    last_device_fence: Time,
    /// The running batch has used an atomic operation on device memory, and so may have heard of earlier ones.
    has_acquired: bool,
    batches: Vec<Started>,
}

impl Clock {
    /// Starts a batch of so many lanes, none of which has passed a barrier.
    pub fn begin(&mut self, batch: Batch, lanes: usize) {
        self.now += 1;
        self.start = self.now;
        self.has_acquired = false;
        self.fences = [(); 2].map(|()| Fences { passed: vec![0; lanes], visible: vec![0; lanes] });
        self.batches.push(Started { batch, start: self.now, released: 0 });
    }

    /// A memory barrier of these lanes.
    pub fn fence(&mut self, scope: Scope, lanes: &[usize]) {
        self.now += 1;
        let passed = self.fences[scope as usize].passed.as_mut_slice();
        for &lane in lanes {
            passed[lane] = self.now;
        }
        if scope == Scope::Device {
            self.last_device_fence = self.now;
        }
    }

    /// The whole workgroup waits.
    pub fn synchronize(&mut self) {
        self.now += 1;
        self.synchronized = self.now;
        for fences in &mut self.fences {
            fences.visible.copy_from_slice(&fences.passed);
        }
    }

    /// An atomic operation on device memory: the way in which a workgroup tells later ones that its writes are done.
    pub fn communicate(&mut self) {
        self.has_acquired = true;
        if let Some(running) = self.batches.last_mut() {
            running.released = self.last_device_fence;
        }
    }

    /// Whether a barrier lies between now and what `lane` of the running batch did at `time`.
    /// A read needs only to be waited for; a write has to be made visible too.
    #[inline(always)]
    pub fn orders(&self, time: Time, lane: usize, scope: Scope, is_read: bool) -> bool {
        time < self.synchronized && (is_read || time < self.fences[scope as usize].visible.as_slice()[lane])
    }

    /// Whether the workgroup has waited since `time`, be it at a barrier for other memory.
    pub fn has_waited_since(&self, time: Time) -> bool {
        time < self.synchronized
    }

    /// Whether an earlier batch has handed over to this one what it did at `time`.
    pub fn hands_over(&self, time: Time) -> bool {
        self.has_acquired && time < self.started_by(time).released
    }

    /// The batch that ran at `time`.
    pub fn batch_at(&self, time: Time) -> &Batch {
        &self.started_by(time).batch
    }

    fn started_by(&self, time: Time) -> &Started {
        &self.batches[self.batches.partition_point(|started| started.start <= time) - 1]
    }
}
