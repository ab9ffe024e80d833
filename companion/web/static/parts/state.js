import { useReducer } from "preact/hooks";

const merged = (state, changes) => ({ ...state, ...changes });

/**
 * A page's one state. `set` takes the fields that change, and both are checked against `initial`.
 * @template {object} State
 * @param {State} initial
 * @returns {[State, (changes: Partial<State>) => void]}
 */
export function usePage(initial) {
  return useReducer(merged, initial);
}
