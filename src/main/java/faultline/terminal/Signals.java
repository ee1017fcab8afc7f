package faultline.terminal;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/**
 * Handles signals. A shutdown hook would see only the first Ctrl-C, and no change of window size.
 *
 * <p>{@code sun.misc.Signal}, in the module {@code jdk.unsupported}, is the JDK's only way to do
 * it. It is reached by reflection because javac's warning about it cannot be turned off.
 */
public final class Signals {
  private Signals() {}

  /**
   * Runs {@code action} on a new thread for each signal such as {@code INT}, in place of what was
   * done before. The JVM leaves {@code INT}, {@code TERM} and {@code HUP} alone if they are
   * ignored, as under nohup.
   */
  public static void handle(String name, Runnable action) {
    InvocationHandler onSignal =
        (_, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.invoke(action, arguments);
          }
          action.run();
          return null;
        };
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance(name),
              Proxy.newProxyInstance(
                  Signals.class.getClassLoader(), new Class<?>[] {handler}, onSignal));
    } catch (InvocationTargetException _) {
      // The JVM was told to keep out of signals (-Xrs), so they have their usual effect.
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java runtime lacks the module jdk.unsupported", e);
    }
  }
}
