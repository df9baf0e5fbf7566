//! IMAGE: resizing, rotating and warping.

use mmbasic_cmm2::video::{ImageSource, PageId, Parallel, Sampling};

use crate::prelude::*;

const SECTION: &str = "Images";

fn resolve_source(
    vm: &Vm,
    area: [i64; 4],
    page: Option<PageId>,
    skip: Option<IntInRange<0, 1>>,
) -> Result<ImageSource> {
    Ok(vm.machine.video.image_source(
        vm.machine.video.source_page(page)?,
        area,
        skip.is_some_and(|skip| skip.0 == 1),
    )?)
}

builtins!(
    #![missing_arguments("Argument count")]

    /// Scales the rectangle of `width` by `height` at `x`, `y` to `width2` by `height2` at `x2`,
    /// `y2`, with interpolation. The source must lie within `page`, by default the write page.
    /// Black becomes transparent, and is skipped if `skip` is 1. Other colours become opaque.
    #[command("IMAGE RESIZE x, y, width, height, x2, y2, width2, height2 [, page] [, skip]")]
    fn resize_image(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        x2: i64,
        y2: i64,
        width2: i64,
        height2: i64,
        page: Option<PageId>,
        skip: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        let from = resolve_source(vm, [x, y, width, height], page, skip)?;
        Ok(vm.video().resize_image(from, [x2, y2, width2, height2], Sampling::Smooth)?)
    }

    /// Scales the rectangle of `width` by `height` at `x`, `y` to `width2` by `height2` at `x2`,
    /// `y2`, by nearest-neighbour sampling. The source must lie within `page`, by default the write
    /// page. If `skip` is 1, transparent pixels are skipped.
    ///
    ///     TEXT 0, 0, "Big"
    ///     IMAGE RESIZE_FAST 0, 0, 24, 12, 0, 20, 96, 48
    #[command("IMAGE RESIZE_FAST x, y, width, height, x2, y2, width2, height2 [, page] [, skip]")]
    fn resize_image_fast(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        x2: i64,
        y2: i64,
        width2: i64,
        height2: i64,
        page: Option<PageId>,
        skip: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        let from = resolve_source(vm, [x, y, width, height], page, skip)?;
        Ok(vm.video().resize_image(from, [x2, y2, width2, height2], Sampling::Nearest)?)
    }

    /// Copies the rectangle of `width` by `height` at `x`, `y` to `x2`, `y2`, rotated clockwise
    /// about its centre by `degrees`, with interpolation. The corners are clipped, and pixels
    /// outside or on the last row or column of the source are black. The source must lie within
    /// `page`, by default the write page. Black becomes transparent, and is skipped if `skip` is 1.
    /// Other colours become opaque.
    #[command("IMAGE ROTATE x, y, width, height, x2, y2, degrees [, page] [, skip]")]
    fn rotate_image(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        x2: i64,
        y2: i64,
        degrees: f64,
        page: Option<PageId>,
        skip: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        let from = resolve_source(vm, [x, y, width, height], page, skip)?;
        Ok(vm.video().rotate_image(from, (x2, y2), degrees, Sampling::Smooth)?)
    }

    /// Copies the rectangle of `width` by `height` at `x`, `y` to `x2`, `y2`, rotated clockwise
    /// about its centre by `degrees`, by nearest-neighbour sampling. The uncovered corners are
    /// unchanged. The source must lie within `page`, by default the write page. If `skip` is 1,
    /// transparent pixels are skipped.
    #[command("IMAGE ROTATE_FAST x, y, width, height, x2, y2, degrees [, page] [, skip]")]
    fn rotate_image_fast(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        x2: i64,
        y2: i64,
        degrees: f64,
        page: Option<PageId>,
        skip: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        let from = resolve_source(vm, [x, y, width, height], page, skip)?;
        Ok(vm.video().rotate_image(from, (x2, y2), degrees, Sampling::Nearest)?)
    }

    /// Maps the rectangle of `width` by `height` at `x`, `y` to a trapezoid. Its left side extends
    /// `height1` down from `x1`, `y1`, and its right side `height2` down from `x2`, `y2`. The
    /// image is drawn in perspective, up to column `x2` - 1. The source must lie within `page`, by
    /// default the write page. If `skip` is 1, transparent pixels are skipped.
    #[command(
        "IMAGE WARP_H x, y, width, height, x1, y1, height1, x2, y2, height2 [, page] [, skip]"
    )]
    fn warp_horizontally(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        x1: i64,
        y1: i64,
        height1: i64,
        x2: i64,
        y2: i64,
        height2: i64,
        page: Option<PageId>,
        skip: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        let from = resolve_source(vm, [x, y, width, height], page, skip)?;
        Ok(vm.video().warp_image(
            from,
            [[x1, y1, height1], [x2, y2, height2]],
            Parallel::LeftAndRight,
        )?)
    }

    /// Maps the rectangle of `width` by `height` at `x`, `y` to a trapezoid. Its top extends
    /// `width1` to the right of `x1`, `y1`, and its bottom `width2` to the right of `x2`, `y2`. The
    /// image is drawn in perspective, up to row `y2` - 1. The source must lie within `page`, by
    /// default the write page. If `skip` is 1, transparent pixels are skipped.
    #[command("IMAGE WARP_V x, y, width, height, x1, y1, width1, x2, y2, width2 [, page] [, skip]")]
    fn warp_vertically(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        x1: i64,
        y1: i64,
        width1: i64,
        x2: i64,
        y2: i64,
        width2: i64,
        page: Option<PageId>,
        skip: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        let from = resolve_source(vm, [x, y, width, height], page, skip)?;
        Ok(vm.video().warp_image(
            from,
            [[x1, y1, width1], [x2, y2, width2]],
            Parallel::TopAndBottom,
        )?)
    }
);
