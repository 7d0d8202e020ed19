//! A small picture of numbers, and the filters that finding water and its flow need.

use std::ops::Index;

#[derive(Clone)]
pub struct FloatImage<T = f32> {
    pub width: usize,
    pub height: usize,
    /// Row by row, from the top.
    pub values: Vec<T>,
}

impl<T: Copy> FloatImage<T> {
    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        Self { width, height, values: (0..width * height).map(|index| value(index % width, index / width)).collect() }
    }

    /// Another of the same size.
    pub fn like<U: Copy>(&self, value: impl FnMut(usize, usize) -> U) -> FloatImage<U> {
        FloatImage::from_fn(self.width, self.height, value)
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> FloatImage<U> {
        FloatImage { width: self.width, height: self.height, values: self.values.iter().copied().map(change).collect() }
    }

    pub fn zip<U: Copy, V>(&self, other: &FloatImage<U>, join: impl Fn(T, U) -> V) -> FloatImage<V> {
        let values: Vec<V> = self.values.iter().zip(&other.values).map(|(one, other)| join(*one, *other)).collect();
        FloatImage { width: self.width, height: self.height, values }
    }

    /// The value at some offset from a place. Beyond the edges, the edges repeat.
    pub fn beside(&self, x: usize, y: usize, [right, down]: [isize; 2]) -> T {
        self[(x.saturating_add_signed(right).min(self.width - 1), y.saturating_add_signed(down).min(self.height - 1))]
    }

    /// The indices to the left, right, above and below an index. Beyond an edge, it is its own neighbour.
    pub fn neighbours(&self, index: usize) -> [usize; 4] {
        let (x, y, width): (usize, usize, usize) = (index % self.width, index / self.width, self.width);
        let [left, right, up, down] = [x > 0, x + 1 < width, y > 0, y + 1 < self.height].map(usize::from);
        [index - left, index + right, index - up * width, index + down * width]
    }

    fn transposed(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self[(y, x)])
    }
}

impl FloatImage {
    pub fn mean(&self) -> f32 {
        self.values.iter().sum::<f32>() / self.values.len() as f32
    }

    /// The mean of a box that reaches this far across and down from each place.
    pub fn blurred(&self, [across, down]: [usize; 2]) -> Self {
        self.blurred_across(across).transposed().blurred_across(down).transposed()
    }

    fn blurred_across(&self, reach: usize) -> Self {
        let mut values: Vec<f32> = Vec::with_capacity(self.values.len());
        let mut sums: Vec<f64> = vec![0.0; self.width + 1];
        for row in self.values.chunks_exact(self.width) {
            row.iter().enumerate().for_each(|(x, value)| sums[x + 1] = sums[x] + f64::from(*value));
            values.extend((0..self.width).map(|x| {
                let (from, to): (usize, usize) = (x.saturating_sub(reach), (x + reach + 1).min(self.width));
                (sums[to] - sums[from]) as f32 / (to - from) as f32
            }));
        }
        Self { values, ..*self }
    }
}

impl FloatImage<bool> {
    /// With all that can be reached from it through open places.
    pub fn flooded(&self, is_open: &Self) -> Self {
        let mut reached: Self = self.clone();
        let mut front: Vec<usize> = (0..self.values.len()).filter(|index| self.values[*index]).collect();
        while let Some(index) = front.pop() {
            for next in self.neighbours(index) {
                if is_open.values[next] && !std::mem::replace(&mut reached.values[next], true) {
                    front.push(next);
                }
            }
        }
        reached
    }
}

impl<T> Index<(usize, usize)> for FloatImage<T> {
    type Output = T;

    fn index(&self, (x, y): (usize, usize)) -> &T {
        &self.values[y * self.width + x]
    }
}
