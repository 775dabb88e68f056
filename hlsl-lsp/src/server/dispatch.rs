//! Hands each request to what answers it.

use lsp_server::{ErrorCode, Request, RequestId};
use lsp_types::request::{self as kinds, Request as Kind};
use lsp_types::{ExecuteCommandParams, Uri};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Phase, Server};
use crate::requests::{self, actions, completion, hints, hover, navigation, rename, symbols, tokens};
use crate::workspace::{Answer, Cancellation, Failure, Snapshot};

/// The parameters of a message, in the type that its method has for them.
pub fn parse<T: DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|error| Failure::Protocol(ErrorCode::InvalidParams, error.to_string()))
}

fn to_value(result: impl Serialize) -> Answer<Value> {
    serde_json::to_value(result).map_err(|error| Failure::Protocol(ErrorCode::InternalError, error.to_string()))
}

/// The requests that read the whole workspace.
const SEARCHES: [&str; 3] = [kinds::References::METHOD, kinds::Rename::METHOD, kinds::WorkspaceSymbolRequest::METHOD];

impl Server {
    /// Answers a request, now or later.
    pub(super) fn request(&mut self, request: Request) {
        let refusal = |code, message: &str| Err(Failure::Protocol(code, message.to_owned()));
        match (self.phase, request.method.as_str()) {
            (Phase::Uninitialized, kinds::Initialize::METHOD) => {
                let result = self.initialize(&request.params);
                self.respond(request.id, to_value(result));
                self.start_loader();
            }
            (Phase::Uninitialized, _) => {
                self.respond(request.id, refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first"))
            }
            (Phase::ShutDown, _) => {
                self.respond(request.id, refusal(ErrorCode::InvalidRequest, "the server has shut down"))
            }
            (_, kinds::Initialize::METHOD) => {
                self.respond(request.id, refusal(ErrorCode::InvalidRequest, "`initialize` comes once"))
            }
            (_, kinds::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                self.loader = None;
                self.check.cancel();
                self.cancel_all(&Failure::Cancelled);
                self.respond(request.id, Ok(Value::Null));
            }
            _ if self.pending.contains_key(&request.id) => {
                self.respond(request.id, refusal(ErrorCode::InvalidRequest, "another request has this id"));
            }
            _ if self.workspace.project().is_loading() => {
                self.pending.insert(request.id.clone(), Cancellation::default());
                self.held.push(request);
            }
            _ => self.feature(request),
        }
    }

    fn feature(&mut self, request: Request) {
        macro_rules! handlers {
            ($($kind:ident => $handler:expr,)*) => {
                match request.method.as_str() {
                    $(kinds::$kind::METHOD => self.handle_with::<kinds::$kind>(request, $handler),)*
                    kinds::ExecuteCommand::METHOD => {
                        let id = request.id;
                        self.command(id.clone(), request.params).unwrap_or_else(|failure| self.respond(id, Err(failure)));
                    }
                    method => {
                        let unknown = Failure::Protocol(ErrorCode::MethodNotFound, format!("there is no method `{method}`"));
                        self.respond(request.id, Err(unknown));
                    }
                }
            };
        }
        handlers! {
            GotoDefinition => navigation::definition,
            References => navigation::references,
            DocumentHighlightRequest => navigation::highlights,
            PrepareRenameRequest => rename::prepare,
            Rename => rename::rename,
            HoverRequest => hover::hover,
            Completion => completion::completion,
            SignatureHelpRequest => completion::signature_help,
            DocumentSymbolRequest => symbols::of_document,
            WorkspaceSymbolRequest => symbols::of_workspace,
            SemanticTokensFullRequest => tokens::full,
            SemanticTokensRangeRequest => tokens::range,
            InlayHintRequest => hints::inlay_hints,
            CodeActionRequest => actions::code_actions,
        }
    }

    fn handle_with<K: Kind + 'static>(
        &mut self,
        request: Request,
        handler: fn(&Snapshot, K::Params) -> Answer<K::Result>,
    ) {
        let Request { id, params, .. } = request;
        self.start(id, SEARCHES.contains(&K::METHOD), move |snapshot| to_value(handler(snapshot, parse(params)?)?));
    }

    fn command(&mut self, id: RequestId, params: Value) -> Answer<()> {
        let ExecuteCommandParams { command, arguments, .. } = parse(params)?;
        match command.as_str() {
            requests::PERMUTATIONS => {
                let (uri,): (Uri,) = parse(arguments.into())?;
                self.start(id, false, move |snapshot| actions::permutations(snapshot, &uri));
            }
            requests::CHOOSE_PERMUTATION => {
                let (uri, label): (Uri, String) = parse(arguments.into())?;
                self.workspace.choose_permutation(&crate::uri::to_path(&uri), &label)?;
                self.respond(id, Ok(Value::Null));
                self.options_changed();
            }
            _ => return Err(Failure::Protocol(ErrorCode::InvalidParams, format!("there is no command `{command}`"))),
        }
        Ok(())
    }
}
