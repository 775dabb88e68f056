//! Ray queries, as wgpu's extension has them.
//!
//! wgpu tells of the committed hit only once `rayQueryProceed` has returned `false`, and HLSL at any time. So the
//! traversal is ended before such a question, which is refused where the traversal may go on.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use super::Writer;
use super::expression::Expr;
use crate::collect::{CollectVec, PushAll};
use crate::ir::opcode::is_within;
use crate::ir::{End, Id, Liveness, Module, Region};
use crate::target::wgpu::{Refusals, refuse};
use crate::types::Scalar;

/// The `kind` of a candidate that is a box. A committed hit has SPIR-V's own numbers.
const BOX_KIND: &str = "3u";

/// Whether an instruction works on a ray query.
pub fn is_ray_query(op: Op) -> bool {
    is_within(op, Op::RayQueryInitializeKHR, Op::RayQueryGetIntersectionTypeKHR)
        || is_within(op, Op::RayQueryGetRayTMinKHR, Op::RayQueryGetIntersectionWorldToObjectKHR)
}

/// Whether an instruction asks about the committed hit.
fn is_of_committed(module: &Module, id: Id) -> bool {
    let is_getter = module.op(id) == Op::RayQueryGetIntersectionTypeKHR
        || is_within(module.op(id), Op::RayQueryGetIntersectionTKHR, Op::RayQueryGetIntersectionWorldToObjectKHR);
    is_getter && module.references(id).nth(1).and_then(|which| module.value(which)) == Some(1)
}

/// Refuses what needs a query's traversal to go on after it has had to end.
pub fn check_order(module: &Module, live: &Liveness, body: &Region, refusals: &mut Refusals) {
    let mut order = Vec::new();
    list_in_order(module, live, body, &mut order);
    let mut stages = FxHashMap::default();
    for id in order {
        let stage = stages.entry(module.operand(id, 0)).or_insert(Traversal::Started);
        match (module.op(id), *stage) {
            (Op::RayQueryInitializeKHR, _) => *stage = Traversal::Started,
            (Op::RayQueryProceedKHR, Traversal::EndedBy(question)) => refusals.record(
                question,
                refuse(
                    "way to tell of the committed hit while a query goes on",
                    "keep what was committed in variables",
                ),
            ),
            (Op::RayQueryProceedKHR, _) => *stage = Traversal::Going,
            (Op::RayQueryTerminateKHR, Traversal::Started) => {
                refusals.record(id, refuse("way to abort a query before it has proceeded", "do not call `Proceed`"));
            }
            (_, Traversal::Started) if is_of_committed(module, id) => {
                refusals.record(id, refuse("committed hit before a query has proceeded", "call `Proceed` first"));
            }
            _ if is_of_committed(module, id) => *stage = Traversal::EndedBy(id),
            _ => {}
        }
    }
}

/// How far a query has come.
#[derive(Clone, Copy)]
enum Traversal {
    Started,
    Going,
    EndedBy(Id),
}

/// Lists the instructions on ray queries. Those of a loop come twice, so that its end is followed by its start.
fn list_in_order(module: &Module, live: &Liveness, region: &Region, order: &mut Vec<Id>) {
    for step in region {
        order.extend(module.blocks[step.block].body.iter().filter(|&&id| live.has(id) && is_ray_query(module.op(id))));
        let start = order.len();
        for inner in step.end.regions() {
            list_in_order(module, live, inner, order);
        }
        if matches!(step.end, End::Loop { .. }) {
            let mut seen = FxHashSet::default();
            let again = order[start..].iter().copied().filter(|&id| seen.insert(id)).collect_vec();
            order.push_all(again);
        }
    }
}

impl Writer<'_> {
    /// Declares a variable for the ray of each query that is asked about it, since WGSL's queries do not tell.
    pub(super) fn declare_rays(&mut self) {
        use Op::*;
        let module = self.module;
        for &id in &self.survey.code {
            let asks_for_ray = matches!(
                module.op(id),
                RayQueryGetRayTMinKHR
                    | RayQueryGetRayFlagsKHR
                    | RayQueryGetWorldRayOriginKHR
                    | RayQueryGetWorldRayDirectionKHR
                    | RayQueryGetIntersectionObjectRayOriginKHR
                    | RayQueryGetIntersectionObjectRayDirectionKHR
            );
            if asks_for_ray && !self.rays.contains_key(&module.operand(id, 0)) {
                let name = self.names.claim("ray");
                self.line(&format!("var {name}: RayDesc;"));
                self.rays.insert(module.operand(id, 0), Expr::primary(name));
            }
        }
    }

    /// Writes an instruction whose first operand is a ray query.
    pub(super) fn ray_query(&mut self, id: Id) {
        use Op::*;
        let variable = self.module.operand(id, 0);
        let query = Expr::prefix("&", &self.reference(variable));
        let call = match self.module.op(id) {
            RayQueryInitializeKHR => self.start_query(id, query),
            RayQueryTerminateKHR => Expr::call("rayQueryTerminate", &[query]),
            RayQueryConfirmIntersectionKHR => Expr::call("rayQueryConfirmIntersection", &[query]),
            RayQueryGenerateIntersectionKHR => {
                Expr::call("rayQueryGenerateIntersection", &[query, self.operand(id, 1)])
            }
            RayQueryProceedKHR => return self.define_effect(id, Expr::call("rayQueryProceed", &[query])),
            _ => {
                return match self.query_property(id, query) {
                    Some(value) => self.define(id, value),
                    None => self.refuse_operation(),
                };
            }
        };
        self.statement(&format!("{call};"));
    }

    fn start_query(&mut self, id: Id, query: Expr) -> Expr {
        let module = self.module;
        let scene = self.handle(module.operand(id, 1));
        let mut fields = [2, 3].map(|position| self.value_as(module.operand(id, position), Scalar::U32)).to_vec();
        // SPIR-V's order is the origin, the least distance, the direction and the greatest distance.
        fields.push_all([5, 7, 4, 6].map(|position| self.operand(id, position)));
        let mut ray = Expr::call("RayDesc", &fields);
        if let Some(kept) = self.rays.get(&module.operand(id, 0)).cloned() {
            self.statement(&format!("{kept} = {ray};"));
            ray = kept;
        }
        Expr::call("rayQueryInitialize", &[query, scene, ray])
    }

    fn query_property(&mut self, id: Id, query: Expr) -> Option<Expr> {
        use Op::*;
        let module = self.module;
        let is_committed = is_of_committed(module, id);
        if is_committed {
            self.statement(&format!("rayQueryTerminate({query});"));
            self.statement(&format!("_ = rayQueryProceed({query});"));
        }
        let getter = if is_committed { "rayQueryGetCommittedIntersection" } else { "rayQueryGetCandidateIntersection" };
        let hit = Expr::call(getter, &[query]);
        let ray = self.rays.get(&module.operand(id, 0));
        let in_object_space = |vector: Expr, w: &str| {
            Expr::binary(&hit.member("world_to_object"), "*", &Expr::call("vec4f", &[vector, Expr::primary(w)]))
        };
        Some(match module.op(id) {
            RayQueryGetRayTMinKHR => ray?.member("tmin"),
            RayQueryGetRayFlagsKHR => ray?.member("flags"),
            RayQueryGetWorldRayOriginKHR => ray?.member("origin"),
            RayQueryGetWorldRayDirectionKHR => ray?.member("dir"),
            RayQueryGetIntersectionObjectRayOriginKHR => in_object_space(ray?.member("origin"), "1.0f"),
            RayQueryGetIntersectionObjectRayDirectionKHR => in_object_space(ray?.member("dir"), "0.0f"),
            RayQueryGetIntersectionTypeKHR if is_committed => hit.member("kind"),
            RayQueryGetIntersectionTypeKHR => {
                Expr::call("u32", &[Expr::binary(&hit.member("kind"), "==", &Expr::primary(BOX_KIND))])
            }
            RayQueryGetIntersectionTKHR => hit.member("t"),
            RayQueryGetIntersectionInstanceCustomIndexKHR => hit.member("instance_custom_data"),
            RayQueryGetIntersectionInstanceIdKHR => hit.member("instance_index"),
            RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR => hit.member("sbt_record_offset"),
            RayQueryGetIntersectionGeometryIndexKHR => hit.member("geometry_index"),
            RayQueryGetIntersectionPrimitiveIndexKHR => hit.member("primitive_index"),
            RayQueryGetIntersectionBarycentricsKHR => hit.member("barycentrics"),
            RayQueryGetIntersectionFrontFaceKHR => hit.member("front_face"),
            RayQueryGetIntersectionObjectToWorldKHR => hit.member("object_to_world"),
            RayQueryGetIntersectionWorldToObjectKHR => hit.member("world_to_object"),
            _ => return None,
        })
    }
}
