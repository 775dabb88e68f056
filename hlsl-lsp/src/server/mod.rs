//! The main loop. It owns all that changes, and waits for nothing: other threads do the work, each on a [`Snapshot`].

mod capabilities;
mod dispatch;
mod notifications;
mod pool;
mod transport;

use std::collections::HashMap;
use std::io::{BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crossbeam_channel::Sender;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{MessageType, ShowMessageParams, notification, request};
use serde_json::Value;

pub use capabilities::Client;
use pool::Pool;
pub use pool::guarded;
use transport::{Malformed, Outgoing};

use crate::diagnostics::{self, Published, Update};
use crate::project::{Config, Loader, Project};
use crate::workspace::{Answer, Cancellation, Failure, Snapshot, Workspace};

/// What wakes the main loop.
enum Event {
    Received(Result<Message, Malformed>),
    InputEnded,
    Answered(RequestId, Answer<Value>),
    /// With the cancellation of the check that has found it.
    Checked(Cancellation, Update),
    /// With the number of the loader that has read it.
    Loaded(usize, Project),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Uninitialized,
    Running,
    ShutDown,
}

/// Three kinds of work have threads of their own, so that none waits for another.
struct Pools {
    requests: Pool,
    /// For the requests that read the whole workspace.
    searches: Pool,
    /// A check that is out of date still ends its current shader, so the next needs another thread.
    checks: Pool,
}

struct Server {
    phase: Phase,
    output: Sender<Outgoing>,
    events: Sender<Event>,
    pools: Pools,
    workspace: Workspace,
    config: Config,
    loader: Option<Loader>,
    /// How many loaders have been started.
    loaders: usize,
    /// The requests that have no answer yet.
    pending: HashMap<RequestId, Cancellation>,
    /// The requests that wait until the project is loaded.
    held: Vec<Request>,
    check: Cancellation,
    published: Published,
    /// How many requests the server has sent.
    requests_sent: i32,
}

/// Speaks the protocol until the editor says `exit` or goes away. It succeeds if `shutdown` came first.
pub fn serve(mut input: impl BufRead + Send + 'static, mut output: impl Write + Send + 'static) -> ExitCode {
    let (events, inbox) = crossbeam_channel::unbounded();
    let (outgoing, outbox) = crossbeam_channel::unbounded();
    let writer =
        std::thread::spawn(move || outbox.iter().try_for_each(|message| transport::write(&mut output, message)));
    let reader_events = events.clone();
    std::thread::spawn(move || {
        let received = std::iter::from_fn(|| transport::read(&mut input)).map(Event::Received);
        received.chain([Event::InputEnded]).try_for_each(|event| reader_events.send(event)).ok();
    });

    let mut server = Server::new(outgoing, events);
    for event in inbox {
        match event {
            Event::InputEnded => break,
            Event::Received(Ok(Message::Notification(notification))) if notification.method == "exit" => break,
            event => {
                let handled = guarded(|| {
                    server.handle(event);
                    Ok(())
                });
                handled.unwrap_or_else(|failure| server.log(&failure));
            }
        }
    }
    let phase = server.phase;
    drop(server);
    writer.join().ok();
    if phase == Phase::ShutDown { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Server {
    fn new(output: Sender<Outgoing>, events: Sender<Event>) -> Self {
        Self {
            phase: Phase::Uninitialized,
            output,
            events,
            pools: Pools { requests: Pool::new(3), searches: Pool::new(1), checks: Pool::new(2) },
            workspace: Workspace::default(),
            config: Config::new(Vec::new(), None),
            loader: None,
            loaders: 0,
            pending: HashMap::new(),
            held: Vec::new(),
            check: Cancellation::default(),
            published: Published::default(),
            requests_sent: 0,
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Received(Ok(Message::Request(request))) => self.request(request),
            Event::Received(Ok(Message::Notification(notification))) if self.phase == Phase::Running => {
                self.notification(notification).unwrap_or_else(|failure| self.log(&failure));
            }
            Event::Received(Err(malformed)) => drop(self.output.send(Outgoing::Refusal(malformed))),
            Event::Answered(id, answer) => self.finish(&id, answer),
            Event::Checked(check, update) if !check.is_cancelled() => {
                // What is typed in one file may change the colours and the hints of another.
                let documents = self.workspace.documents();
                if matches!(update, Update::Only(_))
                    && documents.len() > 1
                    && documents.values().any(|each| each.is_edited)
                {
                    self.refresh();
                }
                for params in self.published.update(update, &self.workspace) {
                    self.notify::<notification::PublishDiagnostics>(params);
                }
            }
            Event::Loaded(loader, project) if loader == self.loaders => self.take_project(project),
            Event::Received(Ok(_)) | Event::InputEnded | Event::Checked(..) | Event::Loaded(..) => {}
        }
    }

    fn initialize(&mut self, params: &Value) -> lsp_types::InitializeResult {
        self.phase = Phase::Running;
        self.workspace.client = Client::new(params);
        self.config = Config::new(capabilities::roots(params), params.get("initializationOptions"));
        capabilities::initialize_result()
    }

    /// Reads the project of the current folders, and goes on doing so as its build changes.
    fn start_loader(&mut self) {
        self.workspace.roots = self.config.roots.as_slice().into();
        self.loaders += 1;
        let number = self.loaders;
        let events = self.events.clone();
        let (loader, project) =
            Loader::start(self.config.clone(), move |project| drop(events.send(Event::Loaded(number, project))));
        self.loader = Some(loader);
        self.take_project(project);
    }

    fn take_project(&mut self, project: Project) {
        let known_problems = self.workspace.project().problems();
        for problem in project.problems().iter().filter(|problem| !known_problems.contains(problem)) {
            self.notify::<notification::ShowMessage>(ShowMessageParams {
                typ: MessageType::WARNING,
                message: problem.clone(),
            });
        }
        self.workspace.update_project(project);
        self.options_changed();
        for request in std::mem::take(&mut self.held) {
            if self.pending.remove(&request.id).is_some() {
                self.request(request);
            }
        }
    }

    /// Everything that is on show may be out of date, though no text has changed.
    fn options_changed(&mut self) {
        self.start_check(None);
        self.refresh();
    }

    /// Has the editor ask again for the tokens and hints of its open files.
    fn refresh(&mut self) {
        let client = self.workspace.client;
        if client.refreshes_tokens && self.workspace.has_documents() {
            self.ask::<request::SemanticTokensRefresh>(());
        }
        if client.refreshes_hints && self.workspace.has_documents() {
            self.ask::<request::InlayHintRefreshRequest>(());
        }
    }

    /// Brings the diagnostics up to date, those of `first` before the others.
    fn start_check(&mut self, first: Option<PathBuf>) {
        std::mem::take(&mut self.check).cancel();
        if self.workspace.project().is_loading() {
            return;
        }
        let snapshot = self.workspace.snapshot(self.check.clone());
        let check = self.check.clone();
        let events = self.events.clone();
        let report = move |update| drop(events.send(Event::Checked(check.clone(), update)));
        self.pools.checks.run(move || diagnostics::check(&snapshot, first.as_deref(), &report), drop);
    }

    /// Runs a request on another thread.
    fn start(
        &mut self,
        id: RequestId,
        is_search: bool,
        work: impl FnOnce(&Snapshot) -> Answer<Value> + Send + 'static,
    ) {
        let cancellation = Cancellation::default();
        let snapshot = self.workspace.snapshot(cancellation.clone());
        self.pending.insert(id.clone(), cancellation.clone());
        let events = self.events.clone();
        let pool = if is_search { &self.pools.searches } else { &self.pools.requests };
        pool.run(
            move || snapshot.check_cancellation().and_then(|()| work(&snapshot)),
            // A cancelled request has had its answer, and a new one may have its id by now.
            move |answer| {
                if !cancellation.is_cancelled() {
                    events.send(Event::Answered(id, answer)).ok();
                }
            },
        );
    }

    /// Answers a pending request, and stops its work. One that has been answered already is left alone.
    fn finish(&mut self, id: &RequestId, answer: Answer<Value>) {
        if let Some(cancellation) = self.pending.remove(id) {
            cancellation.cancel();
            self.respond(id.clone(), answer);
        }
    }

    fn cancel_all(&mut self, failure: &Failure) {
        for id in self.pending.keys().cloned().collect::<Vec<_>>() {
            self.finish(&id, Err(failure.clone()));
        }
    }

    fn respond(&self, id: RequestId, answer: Answer<Value>) {
        let response = match answer {
            Ok(value) => Response { id, response_result: Ok(value) },
            Err(failure) => {
                let code = match failure {
                    Failure::Cancelled => ErrorCode::RequestCanceled,
                    Failure::Stale => ErrorCode::ContentModified,
                    Failure::Refused(_) => ErrorCode::RequestFailed,
                    Failure::Protocol(code, _) => code,
                    Failure::Panicked(_) => ErrorCode::InternalError,
                };
                Response::new_err(id, code as i32, failure.to_string())
            }
        };
        self.send(response);
    }

    fn log(&self, failure: &Failure) {
        self.notify::<notification::LogMessage>(lsp_types::LogMessageParams {
            typ: MessageType::ERROR,
            message: failure.to_string(),
        });
    }

    fn notify<N: notification::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), params));
    }

    /// Sends a request whose answer does not matter.
    fn ask<R: request::Request>(&mut self, params: R::Params) {
        self.requests_sent += 1;
        self.send(Request::new(self.requests_sent.into(), R::METHOD.to_owned(), params));
    }

    fn send(&self, message: impl Into<Message>) {
        self.output.send(Outgoing::Message(message.into())).ok();
    }
}
