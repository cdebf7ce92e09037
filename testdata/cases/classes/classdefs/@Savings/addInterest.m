function addInterest(self)
self.balance = self.balance * (1 + self.rate);
end
