//! The two sides of a declaration: Rust that fills the buffer, and a shader that copies out every scalar.
//!
//! Neither side knows an offset.

use hlsl_build::Math;

use crate::declaration::{Declaration, Kind, Scalar, Type};

/// `set_columns` for every matrix. A method call finds the one for glam's before the one that needs a second `&mut`.
pub const SET_COLUMNS: &str = "
trait GlamMatrix<Columns> { fn set_columns(&mut self, columns: Columns); }
macro_rules! glam_matrices { ($($name:ident $scalar:ident $n:literal)*) => {$(
    impl GlamMatrix<[[$scalar; $n]; $n]> for glam::$name {
        fn set_columns(&mut self, columns: [[$scalar; $n]; $n]) { *self = Self::from_cols_array_2d(&columns); }
    }
)*} }
glam_matrices!(Mat2 f32 2 Mat3 f32 3 Mat3A f32 3 Mat4 f32 4 DMat2 f64 2 DMat3 f64 3 DMat4 f64 4);
trait OtherMatrix<Columns> { fn set_columns(&mut self, columns: Columns); }
impl<Columns, T: From<Columns>> OtherMatrix<Columns> for &mut T {
    fn set_columns(&mut self, columns: Columns) { **self = columns.into(); }
}
";

pub struct Probe {
    pub hlsl: String,
    /// An expression for the buffer's bytes, where the shader's module is imported.
    pub rust: String,
    pub expected: Vec<Expected>,
}

/// The HLSL that reads one scalar, and what that should give.
pub struct Expected {
    pub read: String,
    pub value: u32,
}

impl Probe {
    pub fn new(declaration: &Declaration) -> Self {
        let Declaration { kind, members, copies, .. } = declaration;
        let mut probe = Self { hlsl: String::new(), rust: String::new(), expected: Vec::new() };
        let fields = probe.declare_members(members, *kind == Kind::Packoffset);
        let (name, owner, text) = match kind {
            Kind::Cbuffer | Kind::Packoffset => ("Data", "", format!("cbuffer Data : register(b0) {{\n{fields}}};")),
            Kind::Tbuffer => ("Data", "", format!("tbuffer Data : register(t0) {{\n{fields}}};")),
            Kind::Globals => ("Globals", "", fields.clone()),
            Kind::ConstantBuffer => ("Data", "data.", "ConstantBuffer<Data> data : register(b0);".into()),
            Kind::PushConstants => ("Data", "data.", "[[vk::push_constant]] Data data;".into()),
            Kind::Structured => ("Data", "data[1].", "StructuredBuffer<Data> data : register(t0);".into()),
            Kind::Raw => ("Data", "data.", "ByteAddressBuffer bytes : register(t0);".into()),
        };
        if !owner.is_empty() {
            probe.hlsl += &format!("struct Data {{\n{fields}}};\n");
        }
        probe.hlsl += &text;
        probe.hlsl += "\nRWStructuredBuffer<uint> result : register(u1);\n[numthreads(1, 1, 1)]\nvoid main() {\n";
        if *kind == Kind::Raw {
            probe.hlsl += "    Data data = bytes.Load<Data>(sizeof(Data));\n";
        }
        if *copies {
            for (index, member) in members.iter().enumerate() {
                probe.hlsl += &format!("    {} = {owner}m{index};\n", declarator(member, &format!("copy_m{index}")));
            }
        }
        let prefix = if *copies { "copy_" } else { owner };
        let value = if declaration.math == Math::Glam {
            let assignments = probe.assign_members(members, prefix, "value");
            format!("({{ let mut value = {name}::default(); {assignments}value }})")
        } else {
            probe.fill_struct(name, members, prefix)
        };
        for (index, Expected { read, .. }) in probe.expected.iter().enumerate() {
            probe.hlsl += &format!("    result[{index}] = {read};\n");
        }
        probe.hlsl += "}\n";
        probe.rust = match kind {
            Kind::Structured => format!("bindings::data::as_bytes(&[Default::default(), {value}.into()])"),
            Kind::Raw => format!("[Data::default().as_bytes(), {value}.as_bytes()].concat()"),
            _ => format!("{value}.as_bytes()"),
        };
        probe
    }

    /// Declares the structs that `members` need, and returns the members' own declarations.
    fn declare_members(&mut self, members: &[Type], has_offsets: bool) -> String {
        let mut text = String::new();
        for (index, member) in members.iter().enumerate() {
            self.declare_structs(member);
            // Even registers suit 64-bit vectors too.
            let register: u32 = members[index + 1..].iter().map(|later| later.registers().next_multiple_of(2)).sum();
            let component = match member {
                Type::Scalar(Scalar { hlsl: "float" | "int" | "bool", .. }) => [".w", ".z", ".y"][index % 3],
                _ => "",
            };
            let offset = if has_offsets { format!(" : packoffset(c{register}{component})") } else { String::new() };
            text += &format!("    {}{offset};\n", declarator(member, &format!("m{index}")));
        }
        text
    }

    fn declare_structs(&mut self, ty: &Type) {
        match ty {
            Type::Array(element, _) => self.declare_structs(element),
            Type::Struct(name, members) => {
                let fields = self.declare_members(members, false);
                self.hlsl += &format!("struct {name} {{\n{fields}}};\n");
            }
            _ => {}
        }
    }

    /// A plain Rust value for what HLSL calls `path`.
    fn fill(&mut self, ty: &Type, path: &str) -> String {
        match ty {
            Type::Scalar(scalar) => self.fill_scalar(*scalar, path),
            Type::Vector(scalar, lanes) => array(*lanes, |lane| self.fill_scalar(*scalar, &format!("{path}[{lane}]"))),
            Type::Matrix { scalar, rows, columns, .. } => array(*columns, |column| {
                array(*rows, |row| self.fill_scalar(*scalar, &format!("{path}._m{row}{column}")))
            }),
            Type::Array(element, length) => array(*length, |index| self.fill(element, &format!("{path}[{index}]"))),
            Type::Struct(name, members) => self.fill_struct(name, members, &format!("{path}.")),
            Type::Bits(width) => {
                let value = (self.expected.len() as u32 | 1 << (width - 1)) % (1 << width);
                self.expected.push(Expected { read: path.to_owned(), value });
                value.to_string()
            }
        }
    }

    fn fill_struct(&mut self, name: &str, members: &[Type], prefix: &str) -> String {
        let mut fields = String::new();
        let mut bitfields = String::new();
        for (index, member) in members.iter().enumerate() {
            let value = self.fill(member, &format!("{prefix}m{index}"));
            match member {
                Type::Bits(_) => bitfields += &format!(".with_m{index}({value})"),
                _ => fields += &format!("m{index}: {value}.into(), "),
            }
        }
        format!("{name} {{ {fields}..Default::default() }}{bitfields}")
    }

    /// Statements that fill the struct at `place` member by member, whichever of them are glam's types.
    fn assign_members(&mut self, members: &[Type], prefix: &str, place: &str) -> String {
        let mut statements = String::new();
        for (index, member) in members.iter().enumerate() {
            let path = format!("{prefix}m{index}");
            statements += &match member {
                Type::Bits(_) => format!("{place}.set_m{index}({}); ", self.fill(member, &path)),
                _ => self.assign(member, &path, &format!("{place}.m{index}")),
            };
        }
        statements
    }

    fn assign(&mut self, ty: &Type, path: &str, place: &str) -> String {
        match ty {
            Type::Matrix { .. } => format!("(&mut {place}).set_columns({}); ", self.fill(ty, path)),
            Type::Array(element, length) => (0..*length)
                .map(|at| self.assign(element, &format!("{path}[{at}]"), &format!("{place}[{at}]")))
                .collect(),
            Type::Struct(_, members) => self.assign_members(members, &format!("{path}."), place),
            _ => format!("{place} = {}.into(); ", self.fill(ty, path)),
        }
    }

    /// Each scalar gets a number of its own, which is not zero and is exact in 16 bits.
    fn fill_scalar(&mut self, scalar: Scalar, path: &str) -> String {
        let number = self.expected.len() as u32 % 2000 + 1;
        let (literal, read, value) = match scalar.rust {
            "bool" => {
                let value = number.count_ones() % 2;
                ((value == 1).to_string(), format!("uint({path})"), value)
            }
            "i64" | "u64" => {
                let both_halves = u64::from(number) << 32 | 1 << 16;
                let read = format!("uint({path} >> 32) + uint({path})");
                (format!("{both_halves}{}", scalar.rust), read, number + (1 << 16))
            }
            rust => (format!("{number}{rust}"), format!("uint({path})"), number),
        };
        self.expected.push(Expected { read, value });
        literal
    }
}

fn array(length: u32, element: impl FnMut(u32) -> String) -> String {
    format!("[{}]", (0..length).map(element).collect::<Vec<_>>().join(", "))
}

fn declarator(ty: &Type, name: &str) -> String {
    match ty {
        Type::Scalar(scalar) => format!("{} {name}", scalar.hlsl),
        Type::Vector(scalar, lanes) => format!("{}{lanes} {name}", scalar.hlsl),
        Type::Matrix { scalar, rows, columns, order } => format!("{order}{}{rows}x{columns} {name}", scalar.hlsl),
        Type::Array(element, length) => declarator(element, &format!("{name}[{length}]")),
        Type::Struct(struct_name, _) => format!("{struct_name} {name}"),
        Type::Bits(width) => format!("uint {name} : {width}"),
    }
}
