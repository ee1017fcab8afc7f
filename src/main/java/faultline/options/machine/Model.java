package faultline.options.machine;

/**
 * Stands in for a library function. It must read its strings before it changes anything, since the
 * first look at the command line starts the call again.
 */
@FunctionalInterface
interface Model {
  Value run(Call call);
}
