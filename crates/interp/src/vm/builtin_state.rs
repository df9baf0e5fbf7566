//! State that builtins keep between calls, whose type the engine does not know.

use std::any::Any;

#[derive(Default)]
pub struct BuiltinState(Option<Box<dyn Any>>);

impl BuiltinState {
    /// Returns the state, which is created on first use.
    ///
    /// # Panics
    ///
    /// If an earlier call was made with another `T`.
    #[inline]
    pub fn get_or_default<T: Any + Default>(&mut self) -> &mut T {
        let state = self.0.get_or_insert_with(|| Box::<T>::default());
        state.downcast_mut().expect("a builtin table has one type for each state")
    }
}
