package faultline.campaign;

import java.io.IOException;

/** Work that reads or writes files. */
interface Task {
  void run() throws IOException;
}
