package faultline.model;

/** Wrong use or bad input. The message names the cause and the cure, and is all the user sees. */
public class UserError extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UserError(String message) {
    super(message);
  }
}
