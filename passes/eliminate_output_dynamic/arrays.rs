//! Collects an output in local arrays, and copies them out wherever the output is consumed.

use std::collections::BTreeMap;

use inkwell::types::{BasicType, BasicTypeEnum};
use inkwell::values::{BasicValueEnum, FunctionValue, InstructionValue, IntValue, PointerValue};

use super::Output;
use crate::Result;
use crate::dxil::{Builder, Call, EntryPoint, Op, OutputStore, Stage};
use crate::llvm;

pub struct Plan<'a, 'ctx> {
    output: &'a Output<'a, 'ctx>,
    function: FunctionValue<'ctx>,
    component: BasicTypeEnum<'ctx>,
    /// What each of the output's stores writes.
    values: Vec<BasicValueEnum<'ctx>>,
    /// The returns, or the emits, that hand the output on.
    consumers: Vec<InstructionValue<'ctx>>,
}

impl<'a, 'ctx> Plan<'a, 'ctx> {
    /// `None` unless one function's arrays, of one type, can serve every store and consumer.
    pub fn of(entry: &EntryPoint<'ctx>, output: &'a Output<'a, 'ctx>) -> Option<Self> {
        let function = if output.stores.first()?.is_patch_constant() {
            entry.patch_constant_function()?
        } else {
            entry.function?
        };
        let values: Vec<_> =
            output.stores.iter().map(|store| store.value.as_basic()).collect::<Option<_>>()?;
        let component = values.first()?.get_type();
        let consumers = match entry.stage {
            Stage::Geometry => emits(entry, output.element.stream),
            _ => llvm::returns(function),
        };
        let stores = output.stores.iter().map(|store| store.call.instruction());
        let is_local = stores
            .chain(consumers.iter().copied())
            .all(|user| llvm::Value::from(user).function() == Some(function));
        let has_one_type = values.iter().all(|value| value.get_type() == component);
        (is_local && has_one_type).then_some(Self {
            output,
            function,
            component,
            values,
            consumers,
        })
    }

    pub fn carry_out(&self, builder: &Builder<'ctx>) -> Result<()> {
        let columns = self.allocate(builder)?;
        for (store, &value) in self.output.stores.iter().zip(&self.values) {
            builder.position_before(&store.call.instruction());
            builder.build_store(self.slot(builder, &columns[&store.column], store.row)?, value)?;
        }
        for consumer in &self.consumers {
            builder.position_before(consumer);
            self.copy_out(builder, &columns)?;
        }
        self.output.stores.iter().for_each(|store| store.call.erase());
        Ok(())
    }

    fn allocate(&self, builder: &Builder<'ctx>) -> Result<BTreeMap<u32, Column<'ctx>>> {
        let element = self.output.element;
        let mut stores_by_column = BTreeMap::<_, Vec<_>>::new();
        for store in &self.output.stores {
            stores_by_column.entry(store.column).or_default().push(*store);
        }
        builder.position_at_start(self.function);
        let column = |(index, stores): (u32, Vec<OutputStore<'ctx>>)| {
            let array = builder.build_alloca(
                self.component.array_type(element.rows),
                &format!("{}.{index}", element.name),
            )?;
            let may_write = |&row: &u32| {
                stores.iter().any(|store| store.constant_row().is_none_or(|own| own == row))
            };
            Ok((
                index,
                Column {
                    array,
                    written_rows: (0..element.rows).filter(may_write).collect(),
                    model: stores[0],
                },
            ))
        };
        stores_by_column.into_iter().map(column).collect()
    }

    fn copy_out(
        &self,
        builder: &Builder<'ctx>,
        columns: &BTreeMap<u32, Column<'ctx>>,
    ) -> Result<()> {
        for row in 0..self.output.element.rows {
            for column in columns.values().filter(|column| column.written_rows.contains(&row)) {
                let value = builder.build_load(
                    self.component,
                    self.slot(builder, column, builder.u32(row))?,
                    "",
                )?;
                builder.store_output_like(&column.model, row, value)?;
            }
        }
        Ok(())
    }

    fn slot(
        &self,
        builder: &Builder<'ctx>,
        column: &Column<'ctx>,
        row: IntValue<'ctx>,
    ) -> Result<PointerValue<'ctx>> {
        let ty = self.component.array_type(self.output.element.rows);
        Ok(llvm::build_element_pointer(builder, ty, column.array, row, "")?)
    }
}

struct Column<'ctx> {
    array: PointerValue<'ctx>,
    /// The others stay unwritten.
    written_rows: Vec<u32>,
    /// One of the original stores to it.
    model: OutputStore<'ctx>,
}

fn emits<'ctx>(entry: &EntryPoint<'ctx>, stream: u32) -> Vec<InstructionValue<'ctx>> {
    let emits =
        entry.calls().filter(|call| matches!(call.op(), Op::EmitStream | Op::EmitThenCutStream));
    emits
        .filter(|call| call.arguments().next().and_then(llvm::Value::as_u32) == Some(stream))
        .map(Call::instruction)
        .collect()
}
