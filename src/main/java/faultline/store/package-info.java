/** Files on disk: atomic writes, the cache and a campaign's folder. */
@NullMarked
package faultline.store;

import org.jspecify.annotations.NullMarked;
