// The only module that names the parser, whose tree changes between major versions.
export { forEachChild, parse } from 'unbash';
export type * from 'unbash';
