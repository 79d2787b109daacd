/** What is wrong with a field, found before the library is asked. */
export class Complaint extends Error {
  constructor(
    readonly field: string,
    text: string,
  ) {
    super(text);
  }
}
