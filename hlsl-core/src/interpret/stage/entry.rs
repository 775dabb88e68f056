//! What all stages have in common: finding the entry point, feeding its inputs, and collecting its outputs.

use super::signature::{self, Declared, Row};
use crate::attribute::Attr;
use crate::diagnostic::{Code, suggest};
use crate::interpret::evaluate::Passed;
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::values::Value;
use crate::interpret::values::mark::Cause;
use crate::interpret::values::scalar::{self, Kind};
use crate::interpret::{Number, Varyings};
use crate::source::Span;
use crate::typed::{Direction, FunctionId, Variable};
use crate::types::TypeId;

/// Gives an input its numbers in one lane, if anything feeds it. The last argument is a geometry shader's vertex.
pub type Feed<'a> = dyn Fn(&Row, usize, usize) -> Option<[Number; 4]> + 'a;

/// A row of the outputs, with its value in every lane.
pub struct Output {
    pub row: Row,
    pub value: Value,
}

/// Four components, of which missing ones are 0, 0, 0 and 1, as for a vertex attribute.
pub fn padded(numbers: &[Number]) -> [Number; 4] {
    let mut four = [0_u32, 0, 0, 1].map(Number::from);
    let count = numbers.len().min(4);
    four[..count].copy_from_slice(&numbers[..count]);
    four
}

/// A system value of one component.
pub fn single(number: impl Into<Number>) -> Option<[Number; 4]> {
    Some(padded(&[number.into()]))
}

impl Machine<'_> {
    /// The functions that a caller means by `name`: with its namespaces or its class, or else without.
    pub(super) fn functions_named(&self, name: &str) -> Run<Vec<FunctionId>> {
        let functions = &self.file.functions;
        let mut found: Vec<_> = functions.iter().filter(|(own, _)| own == name).map(|&(_, id)| id).collect();
        if found.is_empty() {
            found.extend(
                functions.iter().map(|&(_, id)| id).filter(|&id| self.file.text(self.program[id].name) == name),
            );
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let help = match suggest(name, functions.iter().map(|(own, _)| own.as_str())) {
            Some(similar) => format!("did you mean `{similar}`?"),
            None => "a template has only the instances that the file calls".to_owned(),
        };
        Err(Fault::new(Code::TestSetup, Span::default(), format!("there is no function called `{name}`")).help(help))
    }

    /// The entry point `name`. Of overloads, it is the one with attributes or semantics.
    pub(in crate::interpret) fn function_named(&self, name: &str) -> Run<FunctionId> {
        let mut found = self.functions_named(name)?;
        let first = self.program[found[0]].span;
        found.retain(|&id| self.program[id].receiver.is_none());
        if found.len() > 1 {
            found.retain(|id| self.file.entries.iter().any(|entry| entry.function == *id));
        }
        match found[..] {
            [only] => Ok(only),
            _ => Err(Fault::new(Code::EntryPoint, first, format!("`{name}` is overloaded, or is a method"))),
        }
    }

    /// Sets up the run of an entry point.
    pub(super) fn prepare(&mut self, entry: FunctionId) -> Run<()> {
        let annotations = &self.program[entry].annotations;
        if let Some(attribute) = annotations.get(Attr::WaveSize) {
            let least = attribute.number(0).unwrap_or(4);
            let most = attribute.number(1).unwrap_or(0).max(least);
            self.wave_size = self.settings.wave_size.clamp(least, most) as usize;
        }
        self.helpers_join_waves = annotations.has(Attr::WaveOpsIncludeHelperLanes);
        self.prepare_globals(entry)
    }

    /// The rows of a `ty` that has the semantics of `variable`.
    pub(super) fn rows_of(&self, ty: TypeId, variable: &Variable) -> Vec<Row> {
        let declared = Declared { name: variable.name, span: variable.span, annotations: &variable.annotations };
        signature::rows(self.file, &self.cells, ty, declared)
    }

    /// Runs an entry point in the batch that has begun.
    pub(super) fn run_entry(&mut self, id: FunctionId, feed: &Feed) -> Run<Vec<Output>> {
        let function = &self.program[id];
        let uniforms = self.file.entries.iter().find(|entry| entry.function == id).map(|entry| &entry.uniforms);
        let mut places = Vec::new();
        for (index, param) in function.params().iter().enumerate() {
            let value = match uniforms.and_then(|uniforms| uniforms[index]) {
                Some(uniform) => self.eval(uniform)?,
                None => self.input(param, feed)?,
            };
            places.push(self.new_variable(param.ty, value));
        }
        let result = self.enter(id, places.iter().cloned().map(Passed::Reference).collect(), Span::default())?;
        let declared = Declared { name: function.name, span: function.span, annotations: &function.annotations };
        let mut outputs = split(&result, signature::rows(self.file, &self.cells, function.result, declared));
        for (param, place) in function.params().iter().zip(&places) {
            if param.direction() != Direction::In && !self.cells.types.contents(param.ty).has_objects {
                outputs.extend(split(&self.load(place, param.span)?, self.rows_of(param.ty, param)));
            }
        }
        Ok(outputs)
    }

    fn input(&mut self, param: &Variable, feed: &Feed) -> Run<Value> {
        if let Some(stream) = self.open_stream(param) {
            return Ok(stream);
        } else if param.direction() == Direction::Out {
            return self.unwritten(param, Cause::OutParameter(param.name));
        }
        self.cells_of(param.ty, param.span)?;
        let (ty, vertices) = self.vertices_of(param).unwrap_or((param.ty, 1));
        let rows = self.rows_of(ty, param);
        let mut value = Value::empty(self.mask.count());
        for vertex in 0..vertices {
            for row in &rows {
                value.append(&self.input_row(row, vertex, feed));
            }
        }
        Ok(value)
    }

    fn input_row(&mut self, row: &Row, vertex: usize, feed: &Feed) -> Value {
        let mut value = Value::zeros(row.components, self.mask.count());
        for lane in 0..value.width {
            let Some(numbers) = feed(row, lane, vertex) else {
                value.taint(lane, self.mark(row.span, Cause::Input(row.name)));
                continue;
            };
            let mut cell = 0;
            while cell < row.components {
                value.set(cell, lane, scalar::convert(numbers[cell].kind, row.kind, numbers[cell].bits));
                cell += 1;
            }
        }
        value
    }

    /// The outputs of each active lane.
    pub(super) fn varyings(&self, outputs: &[Output]) -> Run<Vec<Varyings>> {
        let mut all = vec![Varyings::new(); self.mask.width()];
        for Output { row, value } in outputs {
            self.require_defined(value, row.span, &format!("leaves the shader as `{}`", row.semantic))?;
            for (at, varyings) in all.iter_mut().enumerate() {
                let numbers = value.lane(at).into_iter().map(|bits| Number { kind: row.kind, bits });
                varyings.insert(row.semantic.clone(), numbers.collect());
            }
        }
        Ok(all)
    }

    /// Applies the rules for a position on its way to the rasterizer.
    pub(super) fn finish_vertex(&self, vertex: &mut Varyings) {
        if self.file.options.dialect == crate::Dialect::Legacy
            && !vertex.contains_key(&"SV_Position".into())
            && let Some(legacy) = vertex.get(&"POSITION".into())
        {
            vertex.insert("SV_Position".into(), legacy.clone());
        }
        if let Some(y) = vertex.get_mut(&"SV_Position".into()).and_then(|position| position.get_mut(1))
            && self.file.options.invert_y
        {
            *y = Number::from(-y.to_f64()).convert(Kind::F32);
        }
    }
}

/// A value, row by row.
pub fn split(value: &Value, rows: Vec<Row>) -> Vec<Output> {
    let mut cell = 0;
    let mut outputs = Vec::with_capacity(rows.len());
    for row in rows {
        let part = value.slice(cell, row.components);
        cell += row.components;
        outputs.push(Output { row, value: part });
    }
    outputs
}
