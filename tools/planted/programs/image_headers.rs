//! Reads the start of an image file in one of the common formats. Prints the format, the width and the height.

use std::error::Error;

use imagesize::ImageType::{Bmp, Gif, Ico, Jpeg, Png, Tiff, Webp};
use imagesize::{blob_size, image_type};

const MAX_BYTES: usize = 4096;

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    if input.len() > MAX_BYTES {
        return Err("the input is too long".into());
    }
    let format = image_type(input)?;
    if !matches!(format, Bmp | Gif | Ico | Jpeg | Png | Tiff | Webp) {
        return Err("the format is not a common one".into());
    }
    let size = blob_size(input)?;
    Ok(format!("{format:?} {} x {}\n", size.width, size.height).into_bytes())
}
