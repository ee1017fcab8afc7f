package faultline.trace;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** For each byte of the program's memory, the step that last wrote it. */
final class Shadow {
  private static final int PAGE_BITS = 10;
  private static final int PAGE = 1 << PAGE_BITS;

  /** A range is followed only this far; a huge allocation is mostly never touched. */
  static final int LONGEST = 64 << 20;

  /** Until its bytes differ, a page needs no array. */
  private static final class Page {
    int all = History.NONE;
    int @Nullable [] each;
  }

  private final Long2ObjectOpenHashMap<Page> pages = new Long2ObjectOpenHashMap<>();

  void write(long address, long length, int step) {
    long end = address + Math.clamp(length, 0, LONGEST);
    for (long at = address; at < end; ) {
      Page page = page(at);
      int from = (int) at & (PAGE - 1);
      int count = (int) Math.min(PAGE - from, end - at);
      if (count == PAGE) {
        page.all = step;
        page.each = null;
      } else {
        if (page.each == null) {
          page.each = new int[PAGE];
          Arrays.fill(page.each, page.all);
        }
        Arrays.fill(page.each, from, from + count, step);
      }
      at += count;
    }
  }

  int writer(long address) {
    Page page = page(address);
    return page.each == null ? page.all : page.each[(int) address & (PAGE - 1)];
  }

  /** How many bytes from {@code address} on have its writer, up to {@code limit}. */
  int run(long address, int limit) {
    int writer = writer(address);
    int length = 0;
    while (length < limit) {
      Page page = page(address + length);
      int from = (int) (address + length) & (PAGE - 1);
      int to = Math.min(PAGE, from + limit - length);
      int at = from;
      if (page.each == null) {
        at = page.all == writer ? to : from;
      } else {
        while (at < to && page.each[at] == writer) {
          at++;
        }
      }
      length += at - from;
      if (at < to) {
        break;
      }
    }
    return length;
  }

  private Page page(long address) {
    Page page = pages.get(address >>> PAGE_BITS);
    if (page == null) {
      page = new Page();
      pages.put(address >>> PAGE_BITS, page);
    }
    return page;
  }
}
